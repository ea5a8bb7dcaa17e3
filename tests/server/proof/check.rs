//! What fails a check on the side of the tests, and how each format says it.

use serde_json::json;

use super::{FAILED, WEB_APP, checked, product, unproven, warnings, xml};
use crate::support::{Repo, assert_has};

const TEST: &str = "it('AC-gift-sent once', () => {});\n";

/// A commit with a web app whose one test proves `AC-gift-sent`.
fn tested() -> Repo {
    let repo = product(
        &["AC-gift-sent", "AC-gift-opened"],
        &[("package.json", WEB_APP), ("a.test.js", TEST)],
    );
    repo.git(&["init"]);
    repo.commit();
    repo
}

#[test]
fn a_failed_test_fails_only_where_its_acceptance_is_shipped() {
    let repo = product(&["AC-gift-sent"], &[("a.test.js", TEST)]);
    repo.edit(|map| {
        map["nodes"][0]["metadata"] =
            json!({"platformStatuses": {"ios": "development", "android": "releasing"}})
    });
    repo.write("pass.xml", xml(&[("a.test.js", "AC-gift-sent once", "")]));
    repo.write("fail.xml", xml(&[("a.test.js", "AC-gift-sent once", FAILED)]));
    let before = repo.read(Repo::BUNDLE);
    assert_eq!(checked(&repo, &["--results", "pass.xml"])["proof"]["ios"], json!({"passed": 1}));
    let check = checked(&repo, &["--results", "fail.xml", "pass.xml"]);
    assert_eq!(unproven(&check), ["failed AC-gift-sent web", "failed AC-gift-sent android"]);
    assert_eq!(check["proof"]["ios"], json!({"failed": 1}));
    assert_eq!(checked(&repo, &[])["proof"]["ios"], json!({"linked": 1}));
    assert_eq!(repo.read(Repo::BUNDLE), before);
}

#[test]
fn a_shipped_acceptance_that_loses_its_last_test_fails_against_the_base() {
    let (repo, base) = (tested(), ["--base", "HEAD"]);
    for after in ["", "it('once', () => {});", "it.skip('AC-gift-sent once', () => {});"] {
        repo.write("a.test.js", after);
        assert_eq!(unproven(&checked(&repo, &base)), ["lost AC-gift-sent web"], "{after}");
        assert_eq!(checked(&repo, &[])["in_step"], true);
    }
    repo.write("b.test.js", TEST);
    assert_eq!(checked(&repo, &base)["in_step"], true);

    repo.write("b.test.js", "");
    repo.serve()
        .call("rename_node", json!({"node_id": "AC-gift-sent", "new_id": "AC-present-sent"}));
    assert_eq!(unproven(&checked(&repo, &base)), ["lost AC-present-sent web"]);
    repo.serve().call(
        "update_node",
        json!({"node_id": "AC-present-sent", "patch": {"status": "archived"}}),
    );
    assert_eq!(checked(&repo, &base)["in_step"], true);
}

#[test]
fn a_test_in_a_file_that_can_t_be_read_is_not_taken_to_be_lost() {
    let repo = tested();
    repo.write("a.test.js", format!("<<<<<<< ours\n{TEST}=======\n>>>>>>> theirs\n"));
    let check = checked(&repo, &["--base", "HEAD"]);
    assert_eq!(unproven(&check), [""; 0]);
    assert_has(&warnings(&check), "a.test.js, which has conflict markers");

    repo.write("a.test.js", "it('other', () => {});\nit 'AC-gift-sent once', () => {});\n");
    let check = checked(&repo, &["--base", "HEAD"]);
    assert_eq!(unproven(&check), [""; 0]);
    assert_has(&warnings(&check), "a.test.js, which has a syntax error");
}

#[test]
fn against_a_base_only_new_faults_are_listed_and_every_failed_test() {
    let repo = tested();
    repo.write("b.test.js", "it('AC-long-gone', () => {});");
    repo.commit();
    let flags = ["--base", "HEAD", "--require-tests"];
    repo.write("b.test.js", "\n\nit('AC-long-gone', () => {});");
    assert_eq!(checked(&repo, &flags)["in_step"], true);

    let new = json!({"species": "acceptance", "title": "Gift wrapped", "status": "live", "platforms": ["ios"]});
    repo.serve().call("create_node", new);
    repo.write("c.test.js", "it('AC-just-mistyped', () => {});");
    repo.write("r.xml", xml(&[("a.test.js", "AC-gift-sent once", FAILED)]));
    let mut listed = unproven(&checked(&repo, &[&flags[..], &["--results", "r.xml"]].concat()));
    listed.sort();
    assert_eq!(listed, ["failed AC-gift-sent web", "unknown_tag", "untested AC-gift-wrapped ios"]);
}

#[test]
fn being_untested_or_skipped_fails_only_on_request() {
    let repo =
        product(&["AC-gift-sent"], &[("a.test.js", "it('AC-gift-sent@web@ios', () => {});")]);
    repo.write("r.xml", xml(&[("a.test.js", "AC-gift-sent@web@ios", "<skipped/>")]));
    assert_eq!(checked(&repo, &["--results", "r.xml"])["in_step"], true);
    assert_eq!(unproven(&checked(&repo, &["--require-tests"])), ["untested AC-gift-sent android"]);
    let due =
        ["skipped AC-gift-sent web", "skipped AC-gift-sent ios", "untested AC-gift-sent android"];
    assert_eq!(unproven(&checked(&repo, &["--require-tests", "--results", "r.xml"])), due);
}

#[test]
fn two_tests_of_one_name_are_told_apart_or_reported() {
    let files = [
        ("app/package.json", "{}"),
        ("app/src/a.test.js", "// AC-gift-sent\nit('works', () => {});"),
        ("web/package.json", "{}"),
        ("web/src/a.test.js", "// AC-gift-opened\nit('works', () => {});"),
    ];
    let repo = product(&["AC-gift-sent", "AC-gift-opened"], &files);
    let run = |path: &str, cases: &[(&str, &str, &str)]| {
        repo.write(path, xml(cases));
        checked(&repo, &["--results", path])
    };
    let failed = ("src/a.test.js", "works", FAILED);
    assert_eq!(unproven(&run("web/r.xml", &[failed]))[0], "failed AC-gift-opened web");
    assert_eq!(
        unproven(&run("r.xml", &[("/ci/app/src/a.test.js", "works", FAILED)]))[0],
        "failed AC-gift-sent web"
    );
    assert_eq!(
        unproven(&run("r.xml", &[(r"C:\ci\web\src\a.test.js", "works", FAILED)]))[0],
        "failed AC-gift-opened web"
    );

    let passed = (" works", " works", "");
    assert_eq!(run("r.xml", &[passed, passed])["proof"]["web"], json!({"passed": 2}));
    for cases in
        [&[passed][..], &[failed], &[failed, failed], &[passed, (" works", " works", FAILED)]]
    {
        let check = run("r.xml", cases);
        assert_eq!(check["proof"]["web"], json!({"linked": 2}));
        assert_has(&warnings(&check), "It may be app/src/a.test.js:2 or web/src/a.test.js:2");
    }
}

#[test]
fn a_result_of_another_test_never_counts() {
    let script = "describe('Gifts', () => {\n  // AC-gift-sent\n  it('takes 1', () => {});\n  it('takes -1', () => {});\n});";
    let repo = product(&["AC-gift-sent"], &[("src/a.test.js", script)]);
    let others = [
        ("src/a.test.js", "Gifts > takes -1", ""),
        ("src/a.test.js", "Gifts > never takes 1", ""),
        ("src/a.test.js", "Shop > takes 1", ""),
        ("lib/a.test.js", "Gifts > takes 1", ""),
        ("com.example.Shop", "takes 1", FAILED),
    ];
    repo.write("r.xml", xml(&others));
    let check = checked(&repo, &["--results", "r.xml"]);
    assert_eq!(check["proof"]["web"], json!({"linked": 1}));
    assert_has(
        &warnings(&check),
        "Some failures in r.xml are of no test that was found in the code (1)",
    );
}

#[test]
fn every_format_names_the_failure_and_keeps_the_test_s_name_text() {
    let script =
        r#"it("AC-gift-sent <img src=x> | `a` @team\n::error::forged \u001b[31m", () => {});"#;
    let repo = product(&["AC-gift-sent"], &[("package.json", WEB_APP), ("a.test.js", script)]);
    let name = "AC-gift-sent &lt;img src=x> | `a` @team&#10;::error::forged \u{1b}[31m";
    repo.write("r.xml", xml(&[("a.test.js", name, FAILED)]));
    let printed = |format| {
        let (code, said, complaint) =
            repo.run(&["check", "--results", "r.xml", "--format", format]);
        assert_eq!(code, 1, "{said}{complaint}");
        assert_has(&said.replace('\\', ""), "AC-gift-sent is live on web, but its test");
        assert_has(&said, "1 failed");
        assert!(!said.contains('\u{1b}') && !said.contains("\n::error::forged"), "{said}");
        said
    };
    assert_has(&printed("terminal"), "unproven a.test.js:1");
    assert_has(&printed("github"), "::error file=a.test.js,line=1,title=Arkaik unproven::");
    let comment = printed("markdown");
    assert_has(&comment, "| web | 1 failed |");
    assert!(
        !comment.contains(" <img") && !comment.contains(" @team") && !comment.contains("x> | "),
        "{comment}"
    );
    let (code, page, _) = repo.run(&["report", "-o", "-", "--results", "r.xml"]);
    assert!(code == 0 && !page.contains("<img src=x"));
}

#[test]
fn a_command_s_results_start_in_the_working_directory_and_may_be_a_folder() {
    let repo = tested();
    repo.write("web/out/deep/r.xml", xml(&[("a.test.js", "AC-gift-sent once", "")]));
    repo.write("web/out/notes.txt", "no results");
    let output = repo
        .command(&["check", "--results", "out"])
        .current_dir(repo.path("web"))
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        "Acceptances on web: 1 passed, 1 untested",
    );
    let check = repo.serve().call("check_map", json!({"results": ["web/out"]}));
    assert_eq!(check["proof"]["web"]["passed"], 1);
}

#[test]
fn the_failure_of_an_unknown_test_is_not_taken_for_its_suite_s() {
    let files = [
        ("Cargo.toml", "[package]\nname = \"shop\""),
        ("src/lib.rs", "mod tests {\n  #[test]\n  fn ac_gift_sent() {}\n}"),
        ("src/test/java/ShopTest.java", "class ShopTest { @Test void AC_gift_sent() {} }"),
    ];
    let repo = product(&["AC-gift-sent"], &files);
    repo.write(
        "r.xml",
        xml(&[("shop", "tests::from_a_macro", FAILED), ("ShopTest", "[1] rose", FAILED)]),
    );
    assert_eq!(checked(&repo, &["--results", "r.xml"])["proof"]["web"], json!({"linked": 1}));
}

#[test]
fn tests_without_names_pass_together_and_one_failure_among_them_is_no_pass() {
    let spec =
        "describe 'AC-gift-sent' do\n  it('is named') {}\n  it { one }\n  it { other }\nend\n";
    let repo = product(&["AC-gift-sent"], &[("a_spec.rb", spec)]);
    let run = |last: &str| {
        let case = |name, inside| ("a_spec.rb", name, inside);
        let cases = [
            case("AC-gift-sent is named", ""),
            case("AC-gift-sent is one", ""),
            case("AC-gift-sent is other", last),
        ];
        repo.write("r.xml", xml(&cases));
        checked(&repo, &["--results", "r.xml"])
    };
    let check = run("");
    assert_eq!(
        (&check["proof"]["web"], check.get("proof_warnings")),
        (&json!({"passed": 1}), None)
    );
    let check = run(FAILED);
    assert_eq!(check["proof"]["web"], json!({"failed": 1}));
    assert_has(&warnings(&check), "`AC-gift-sent is other` in r.xml is ambiguous");
}
