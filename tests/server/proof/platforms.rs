//! The platforms for which a test and its results count.

use serde_json::json;

use super::{FAILED, WEB_APP, checked, product, tests_of, unproven, xml};
use crate::support::Repo;

const TEST: &str = "it('AC-gift', () => {});";

fn write_result(repo: &Repo, path: &str, inside: &str) {
    repo.write(path, xml(&[("a.test.js", "AC-gift", inside)]));
}

/// Those on web, iOS and Android.
fn states(repo: &Repo, results: &[&str]) -> String {
    let check = checked(repo, &[&["--results"], results].concat());
    let state = |on| check["proof"][on].as_object().unwrap().keys().next().unwrap().clone();
    ["web", "ios", "android"].map(state).join(" ")
}

#[test]
fn results_count_for_the_platform_that_they_are_given_or_named_after() {
    let native = r#"{"dependencies": {"react-native": "1"}}"#;
    let repo = product(&["AC-gift"], &[("package.json", native), ("a.test.js", TEST)]);
    for path in ["r.xml", "out/junit-iOS.xml", "ios-android.xml", "web.xml", "TEST-com.ios.A.xml"] {
        write_result(&repo, path, "");
    }
    write_result(&repo, "out/android/r.xml", "<skipped/>");
    assert_eq!(states(&repo, &["out/junit-iOS.xml"]), "untested passed linked");
    assert_eq!(states(&repo, &["out"]), "untested passed skipped");
    assert_eq!(states(&repo, &["android=r.xml"]), "untested linked passed");
    assert_eq!(states(&repo, &["android=out/junit-iOS.xml"]), "untested linked passed");
    assert_eq!(states(&repo, &["web=r.xml"]), "passed linked linked");
    for path in ["r.xml", "ios-android.xml", "web.xml", "TEST-com.ios.A.xml"] {
        assert_eq!(states(&repo, &[path]), "untested passed passed", "{path}");
    }
    let read =
        repo.serve().call("get_node", json!({"node_id": "AC-gift", "results": ["ios=r.xml"]}));
    let row = |at: usize| json!([read["tests"][at]["platforms"], read["tests"][at]["state"]]);
    assert_eq!([row(0), row(1)], [json!([["ios"], "passed"]), json!([["android"], "linked"])]);
}

#[test]
fn the_folder_of_a_backend_s_tests_names_no_platform() {
    let repo = product(&["AC-gift"], &[("web/server/a.test.js", TEST)]);
    write_result(&repo, "web/r.xml", FAILED);
    assert_eq!(states(&repo, &["web/r.xml"]), "failed failed failed");
}

#[test]
fn a_test_whose_app_has_none_of_its_acceptance_s_platforms_counts_for_those() {
    let repo = product(&["AC-gift"], &[("package.json", WEB_APP), ("a.test.js", TEST)]);
    write_result(&repo, "r.xml", FAILED);
    repo.edit(|map| map["nodes"][0]["metadata"] = json!({"platformStatuses": {"web": "archived"}}));
    assert_eq!(unproven(&checked(&repo, &["--results", "r.xml"])), [""; 0]);
    repo.edit(|map| {
        map["nodes"][0]["platforms"] = json!(["ios"]);
        map["nodes"][0]["metadata"] = json!({});
    });
    assert_eq!(unproven(&checked(&repo, &["--results", "r.xml"])), ["failed AC-gift ios"]);
}

#[test]
fn a_browser_s_tests_are_of_the_web_and_a_hybrid_app_s_of_all_platforms() {
    let python = |import| format!("from {import} import x\ndef test_AC_gift(): pass");
    let files = [
        ("a/cypress/e2e/a.js", TEST),
        ("b/package.json", r#"{"devDependencies": {"@testing-library/react": "1"}}"#),
        ("b/a.test.js", TEST),
        ("c/test_a.py", &python("playwright.sync_api")),
        ("c/test_b.py", &python("selenium")),
        ("d/test_a.py", &python("selenium import y\nfrom appium")),
        ("e/package.json", r#"{"dependencies": {"react-dom": "1", "@capacitor/ios": "1"}}"#),
        ("e/a.test.js", TEST),
        ("f/package.json", r#"{"dependencies": {"vue": "1", "cordova-android": "1"}}"#),
        ("f/a.test.js", TEST),
    ];
    let tests = tests_of(&product(&["AC-gift"], &files), "AC-gift");
    let platforms = Vec::from_iter(tests.iter().map(|it| it.split(['[', ']']).nth(1).unwrap()));
    let all = "web ios android";
    assert_eq!(platforms, ["web", "web", "web", "web", "ios android", all, all]);
}
