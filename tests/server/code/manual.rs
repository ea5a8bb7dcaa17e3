//! The demo's commands and the manual's rule, taken from their pages and run as they stand.

#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::{Repo, assert_has};

const DEMO: &str = include_str!("../../../examples/bookshelf/README.md");
const MANUAL: &str = include_str!("../../../docs/code.md");

/// Each fenced block of a page, as its language and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn the_demo_passes_then_fails_then_passes_and_prints_what_its_page_shows() {
    let (mut script, mut shown) = (String::new(), Vec::new());
    for (language, text) in blocks(DEMO) {
        if language == "sh" {
            script += &format!("{text}echo \"<end>$?<end>\"\n");
            shown.push("");
        } else {
            *shown.last_mut().unwrap() = text;
        }
    }
    let scratch = Repo::blank();
    let mut shell = scratch.shell("sh");
    shell.current_dir(env!("CARGO_MANIFEST_DIR")).env("TMPDIR", scratch.path(""));
    let output = shell.args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let said = String::from_utf8(output.stdout).unwrap();
    let parts: Vec<_> = said.split("<end>").collect();
    assert_eq!(parts.iter().skip(1).step_by(2).copied().collect::<Vec<_>>(), ["0", "1", "0", "0"]);
    for (printed, shown) in parts.iter().step_by(2).zip(shown) {
        assert_has(printed, shown);
    }
    let suggested = parts[2].lines().find_map(|line| line.strip_prefix("  fix:  ")).unwrap();
    assert!(script.lines().any(|line| line == suggested), "the page makes another call");
}

#[test]
fn the_manuals_rule_finds_a_table() {
    let (_, rule) = blocks(MANUAL).find(|(language, _)| *language == "json").unwrap();
    let repo = super::loose_shop();
    repo.write("db/migrations/1.sql", "-- create table a\nCREATE TABLE IF NOT EXISTS coupons ();");
    let mut server = repo.serve();
    server.call("update_project", json!({"code_rules": [rule.parse::<Value>().unwrap()]}));
    server.assert_mends("", &["unmapped coupons"]);
}
