//! The commands of the demo and of the CI recipe, taken from their pages and run as they stand.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{TABLES, shop};
use crate::support::maps::{items, node};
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

/// Runs the recipe on the merge of `side` into `main`, which is what GitHub checks out for a pull
/// request. Gives whether the job passed, its log, and the runner's own folder.
fn run_recipe(origin: &Repo, gh: &str) -> (bool, String, Repo) {
    origin.git(&["switch", "--detach", "main"]);
    origin.git(&["merge", "--no-ff", "side"]);
    origin.git(&["update-ref", "refs/pull/7/merge", "HEAD"]);
    origin.git(&["switch", "side"]);

    let (runner, clone) = (Repo::blank(), Repo::blank());
    // The binary is built already, so nothing needs installing.
    for (name, script) in [("bin/cargo", "true"), ("bin/gh", gh)] {
        runner.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(runner.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let (_, recipe) = blocks(MANUAL).find(|(language, _)| *language == "yaml").unwrap();
    let workflow: Value = serde_yaml::from_str(recipe).unwrap();
    let (checkout, steps) = items(&workflow["jobs"]["map"]["steps"]).split_first().unwrap();
    let depth = format!("--depth={}", checkout["with"]["fetch-depth"]);
    clone.git(&["init"]);
    clone.git(&[
        "fetch",
        &depth,
        &format!("file://{}", origin.path("").display()),
        "refs/pull/7/merge",
    ]);
    clone.git(&["checkout", "FETCH_HEAD"]);
    assert_eq!(clone.git(&["rev-parse", "--is-shallow-repository"]), "true");

    let mut log = String::new();
    for step in steps.iter().filter(|step| step.get("uses").is_none()) {
        let mut shell = runner.shell("sh");
        shell.current_dir(clone.path("")).args(["-ec", step["run"].as_str().unwrap()]);
        shell
            .env("RUNNER_TEMP", runner.path(""))
            .env("GITHUB_STEP_SUMMARY", runner.path("summary"));
        for (name, expression) in step["env"].as_object().into_iter().flatten() {
            match expression.as_str().unwrap() {
                "${{ github.token }}" => shell.env(name, "made-up"),
                "${{ github.event.pull_request.number }}" => shell.env(name, "7"),
                other => panic!("the recipe has a new expression: {other}"),
            };
        }
        let output = shell.output().unwrap();
        log += &String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        if !output.status.success() && step["continue-on-error"] != true {
            return (false, log, runner);
        }
    }
    (true, log, runner)
}

#[test]
fn the_recipe_fails_a_pull_request_on_its_own_drift_and_posts_the_diff() {
    let origin = shop();
    origin.diverge(
        |main| main.write("db/2.sql", "create table not_this_branchs;"),
        |side| {
            side.add_nodes([node("V-help", json!({"title": "Help"}))]);
            side.commit();
            side.append(TABLES, "create table coupons;");
        },
    );
    let gh = r#"echo "gh $*"; for last; do :; done; cp "$last" "$RUNNER_TEMP/posted""#;
    let (passed, log, runner) = run_recipe(&origin, gh);
    assert!(!passed && !log.contains("not_this_branchs"), "{log}");
    assert_has(&log, "gh pr comment 7 --edit-last --create-if-none --body-file ");
    assert_has(&log, "::error file=db/1.sql,line=3,title=Arkaik unmapped::The data-model coupons");
    let comment = runner.read("posted");
    assert_eq!(runner.read("summary"), comment);
    for part in ["**Product map:** 1 node added.", "```mermaid", "\n\n**The map is out of step"] {
        assert_has(&comment, part);
    }

    // The token of a fork's pull request can't post, which must not fail it.
    origin.serve().assert_mends("main", &["unmapped coupons"]);
    origin.commit();
    let (passed, log, runner) = run_recipe(&origin, "exit 1");
    assert!(passed, "{log}");
    assert_has(&runner.read("summary"), "2 nodes added");
}
