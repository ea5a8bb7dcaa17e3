//! The tests that a scan offers for untested acceptances, and the example app's own.

use serde_json::{Value, json};

use super::{WEB_APP, checked, tests_of};
use crate::support::maps::{bundle, items, node};
use crate::support::{Repo, assert_has, each};

fn offered(repo: &Repo) -> Value {
    repo.serve().call("scan_code", json!({}))["suggested_tests"].clone()
}

#[test]
fn a_scan_offers_the_likeliest_tests_and_ties_none() {
    let nodes = [
        node("AC-sent", json!({"title": "A gift is sent once", "platforms": ["web"]})),
        node("AC-on-ios", json!({"title": "A gift is sent once on iOS", "platforms": ["ios"]})),
        node("AC-unlike", json!({"title": "The gift shop closes at night", "platforms": ["web"]})),
    ];
    let repo = Repo::holding(&bundle(nodes, &[]));
    repo.write("package.json", WEB_APP);
    repo.write("a.test.js", "describe('Gifts', () => {\n  it('are listed', () => {});\n  it('are sent by mail', () => {});\n  it('are sent once', () => {});\n  it.skip('are sent once more', () => {});\n});");
    let before = repo.read(Repo::BUNDLE);
    let entries = offered(&repo);
    assert_eq!(each(&entries, "node_id"), ["AC-sent", "AC-unlike"]);
    let names = each(&entries[0]["tests"], "test_name");
    assert_eq!(names, ["a.test.js::Gifts > are sent once", "a.test.js::Gifts > are sent by mail"]);
    assert!(items(&entries[1]["tests"]).is_empty());
    assert_has(
        &repo.run(&["scan"]).1,
        "AC-sent may be proved by\n  a.test.js::Gifts > are sent once",
    );
    assert_eq!(repo.read(Repo::BUNDLE), before);

    repo.serve()
        .call("update_node", json!({"node_id": "AC-sent", "add": {"test_names": [names[0]]}}));
    assert_eq!(tests_of(&repo, "AC-sent"), ["a.test.js:4 Gifts > are sent once [web]"]);
    assert_eq!(each(&offered(&repo), "node_id"), ["AC-unlike"]);
}

#[test]
fn a_test_that_reaches_what_the_acceptance_covers_comes_first() {
    let nodes = [
        node("AC-sent", json!({"title": "Shows the price"})),
        node("V-shop", json!({})),
        node("API-gift", json!({"metadata": {"code_names": ["GET /api/gifts/{id}"]}})),
    ];
    let repo = Repo::holding(&bundle(nodes, &["AC-sent covers V-shop", "V-shop calls API-gift"]));
    repo.write("a.test.js", "it('shows the price', () => get('/api/plans/1'));");
    repo.write("b.test.js", "it('shows the price', () => get(`/api/gifts/${id}`));");
    assert_eq!(offered(&repo)[0]["tests"][0]["test_name"], "b.test.js::shows the price");
}

#[test]
fn every_acceptance_of_the_example_app_has_a_test() {
    let repo = Repo::copy_of("examples/lender");
    assert_eq!(repo.run(&["init", "--scan"]).0, 0);
    repo.serve().call("apply_changes", repo.read("acceptances.json").parse().unwrap());
    let check = checked(&repo, &["--require-tests"]);
    assert_eq!(
        (&check["in_step"], &check["proof"]),
        (&json!(true), &json!({"web": {"linked": 3}}))
    );
}
