//! A results file that can't be used is refused by name, and never reads as a pass.

use std::fs::File;

use serde_json::json;

use super::{FAILED, checked, product, unproven, warnings, xml};
use crate::support::{Repo, assert_has, assert_says};

fn tested() -> Repo {
    product(&["AC-gift-sent"], &[("a.test.js", "// AC-gift-sent\nit('é', () => {});")])
}

#[test]
fn each_bad_file_is_refused_by_name_with_its_cause() {
    let repo = tested();
    let good = xml(&[("a.test.js", "é", "")]);
    repo.write("good.xml", &good);
    let laughs = r#"<!DOCTYPE t [<!ENTITY a "é"><!ENTITY b "&a;&a;">]>"#.to_owned()
        + &xml(&[("a.test.js", "&a;", "")]);
    let mut server = repo.serve();
    let mut refused = |name: &str, cause: &str| {
        assert_says(
            &server.refusal("check_map", json!({"results": ["good.xml", name]})),
            &[name, cause],
        );
    };
    for (text, cause) in [
        ("", "it is empty"),
        ("{\"passed\": 1}", "not JUnit XML"),
        ("<coverage><testsuite/></coverage>", "not JUnit XML"),
        ("\0\0\0\0\0\0\0\0\0", "not text"),
        ("<testsuite><testcase></testsuite>", "not well-formed"),
        (&xml(&[("a.test.js", "&nbsp;", "")]), "not well-formed"),
        (&laughs, "declares entities"),
        (&"<testsuite>".repeat(10_000), "nested over 100 levels"),
    ] {
        repo.write("bad.xml", text);
        refused("bad.xml", cause);
    }
    for end in 1..good.len() {
        repo.write("cut.xml", &good.as_bytes()[..end]);
        refused("cut.xml", "cut short");
    }
    File::create(repo.path("huge.xml")).unwrap().set_len((128 << 20) + 1).unwrap();
    refused("huge.xml", "128 MiB");
    refused("missing.xml", "doesn't exist");
    refused("docs", "has no `.xml` file");

    for command in [&["check"][..], &["report"], &["status"], &["show", "AC-gift-sent"]] {
        let (code, said, complaint) = repo.run(&[command, &["--results", "cut.xml"]].concat());
        assert_eq!((code, said.as_str()), (1, ""));
        assert_has(&complaint, "cut.xml");
    }
}

#[test]
fn results_that_match_no_test_get_a_warning_and_no_clean_bill() {
    let repo = tested();
    for (text, warning) in
        [(xml(&[]), "r.xml has no results"), (xml(&[("b.test.js", "é", "")]), "No result in r.xml")]
    {
        repo.write("r.xml", text);
        let check = checked(&repo, &["--results", "r.xml"]);
        assert_eq!(check["proof"]["web"], json!({"linked": 1}));
        assert_has(&warnings(&check), warning);
        assert_has(&repo.run(&["check", "--results", "r.xml"]).1, "the proof has 2 warnings");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (repo, text) = (tested(), xml(&[("a.test.js", "é", FAILED)]).replace("><", ">\r\n<"));
    let marked = format!("\u{feff}{text}");
    let declared = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{text}"#);
    let latin = declared.chars().map(|it| it as u8).collect();
    for bytes in
        [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes(), latin]
    {
        repo.write("r.xml", bytes);
        assert_eq!(
            unproven(&checked(&repo, &["--results", "r.xml"]))[0],
            "failed AC-gift-sent web"
        );
    }
}
