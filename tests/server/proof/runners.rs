//! What real runners write, in `fixtures/runners`. Each id there ends with the state that it must get.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use serde_json::json;

use super::checked;
use crate::support::Repo;
use crate::support::maps::{bundle, items, node};

const ALL: &str = "web ios android";
/// Each runner, with the platforms of its app.
const RUNNERS: [(&str, &str); 13] = [
    ("vitest", "web"),
    ("jest", "ios android"),
    ("playwright", "web"),
    ("node", ALL),
    ("cucumber", ALL),
    ("pytest", ALL),
    ("go", ALL),
    ("nextest", ALL),
    ("rspec", ALL),
    ("phpunit", ALL),
    ("junit", ALL),
    ("gradle", "android"),
    ("xcode", "ios"),
];

/// All the suites in one repository, with an acceptance for each id in them.
fn suites() -> (Repo, BTreeSet<String>) {
    let repo = Repo::copy_of("fixtures/runners");
    let tag = Regex::new(r"(?i)ac[-_]([a-z_-]+?[-_](passed|failed|skipped))").unwrap();
    let mut ids = BTreeSet::from(["AC-go-skip-skipped".to_owned()]);
    for (_, bytes) in repo.files().iter().filter(|(path, _)| !path.ends_with("results.xml")) {
        let text = String::from_utf8_lossy(bytes);
        ids.extend(tag.captures_iter(&text).map(|it| format!("AC-{}", it[1].replace('_', "-"))));
    }
    repo.write(Repo::BUNDLE, bundle(ids.iter().map(|id| node(id, json!({}))), &[]).to_string());
    (repo, ids)
}

#[test]
fn every_runner_s_results_reach_their_tests_on_their_app_s_platforms() {
    let (repo, ids) = suites();
    let (mut server, mut wrong) = (repo.serve(), BTreeMap::new());
    for (runner, platforms) in RUNNERS {
        // Away from its suite, a file's place says nothing about its tests.
        repo.write("results.xml", repo.read(&format!("{runner}/results.xml")));
        let own = Vec::from_iter(ids.iter().filter(|id| id.starts_with(&format!("AC-{runner}-"))));
        assert!(own.len() > 2, "{runner}");
        for id in own {
            let read = server.call("get_node", json!({"node_id": id, "results": ["results.xml"]}));
            let state = |on| {
                if platforms.contains(on) { id.rsplit('-').next().unwrap() } else { "untested" }
            };
            let due =
                json!({"web": state("web"), "ios": state("ios"), "android": state("android")});
            if read["proof"] != due || read.get("note").is_some() {
                wrong.insert(id, format!("{} {} {}", read["proof"], read["tests"], read["note"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_results_of_all_jobs_together_fail_just_the_acceptances_whose_tests_failed() {
    let (repo, ids) = suites();
    let files = RUNNERS.map(|(runner, _)| format!("{runner}/results.xml"));
    let check = checked(
        &repo,
        &Vec::from_iter(["--results"].into_iter().chain(files.iter().map(String::as_str))),
    );
    let listed = items(&check["unproven"])
        .iter()
        .map(|it| it["node_id"].as_str().unwrap_or_else(|| panic!("{it}")));
    let failed = ids.iter().filter(|id| id.ends_with("-failed")).map(String::as_str);
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(failed));
    assert_eq!(check.get("proof_warnings"), None);
}
