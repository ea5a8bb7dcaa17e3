//! Acceptances, the tests that prove them, and those tests' results.

mod bad_results;
mod check;
mod failures;
mod marks;
mod platforms;
mod runners;
mod suggestions;
mod ties;

use serde_json::{Value, json};

use crate::support::Repo;
use crate::support::maps::{bundle, items, node};

const WEB_APP: &str = r#"{"dependencies": {"react-dom": "19"}}"#;

/// A map with these acceptances, live everywhere, beside these files.
fn product(ids: &[&str], files: &[(&str, &str)]) -> Repo {
    let repo = Repo::holding(&bundle(ids.iter().map(|id| node(id, json!({}))), &[]));
    files.iter().for_each(|(path, text)| repo.write(path, text));
    repo
}

/// JUnit XML with a suite for each case. A case is its class, its name and what is inside it.
fn xml(cases: &[(&str, &str, &str)]) -> String {
    let case = |(class, name, inside): &(&str, &str, &str)| {
        format!(
            r#"<testsuite><testcase classname="{class}" name="{name}">{inside}</testcase></testsuite>"#
        )
    };
    format!("<testsuites>{}</testsuites>", String::from_iter(cases.iter().map(case)))
}

const FAILED: &str = "<failure/>";

/// Each of an acceptance's tests, as `path:line name [platforms]`.
fn tests_of(repo: &Repo, id: &str) -> Vec<String> {
    let read = repo.serve().call("get_node", json!({"node_id": id}));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let line = |it: &Value| {
        let platforms = Vec::from_iter(items(&it["platforms"]).iter().map(text)).join(" ");
        format!("{}:{} {} [{platforms}]", text(&it["path"]), it["line"], text(&it["name"]))
    };
    items(&read["tests"]).iter().map(line).collect()
}

/// A check's result, whose exit code must agree with it.
#[track_caller]
fn checked(repo: &Repo, flags: &[&str]) -> Value {
    let (code, said, complaint) = repo.run(&[&["check", "--format", "json"], flags].concat());
    let check: Value = said.parse().unwrap_or_else(|_| panic!("{said}{complaint}"));
    assert_eq!(code == 0, check["in_step"] == true, "{check}");
    check
}

/// Each entry as its reason, its acceptance and its platform, as far as it has them.
fn unproven(check: &Value) -> Vec<String> {
    let line = |it: &Value| {
        Vec::from_iter(["reason", "node_id", "platform"].iter().filter_map(|key| it[key].as_str()))
            .join(" ")
    };
    items(&check["unproven"]).iter().map(line).collect()
}

fn warnings(check: &Value) -> String {
    check["proof_warnings"].to_string()
}
