//! Failures and gaps in the results that must not read as a pass.

use serde_json::{Value, json};

use super::{FAILED, WEB_APP, checked, product, unproven, warnings, xml};
use crate::support::{Repo, assert_has};

fn run(repo: &Repo, results: &str) -> Value {
    repo.write("r.xml", results);
    checked(repo, &["--results", "r.xml"])
}

/// One suite with these cases of a class, each as its name and what is inside it.
fn suite(name: &str, class: &str, cases: &[(&str, &str)]) -> String {
    let case = |(name, inside): &(&str, &str)| {
        format!("\n<testcase classname=\"{class}\" name=\"{name}\">{inside}</testcase>")
    };
    format!("<testsuite name=\"{name}\">{}</testsuite>", String::from_iter(cases.iter().map(case)))
}

fn web_app(script: &str) -> Repo {
    product(&["AC-gift-sent"], &[("package.json", WEB_APP), ("test/a.test.js", script)])
}

#[test]
fn only_a_retry_within_its_suite_makes_a_failure_good() {
    let repo = product(&["AC-gift-sent"], &[("test_a.py", "def test_AC_gift_sent(): pass")]);
    let (failed, passed) = (("test_AC_gift_sent", FAILED), ("test_AC_gift_sent", ""));
    let job = |cases: &[(&str, &str)]| suite("pytest", "test_a", cases);
    assert_eq!(run(&repo, &job(&[failed, passed]))["proof"]["web"], json!({"passed": 1}));
    let merged = format!("<testsuites>{}{}</testsuites>", job(&[failed]), job(&[passed]));
    assert_eq!(run(&repo, &merged)["proof"]["web"], json!({"failed": 1}));
}

#[test]
fn a_failure_that_names_an_acceptance_fails_it_although_its_test_was_not_found() {
    let repo = web_app("describe('AC-gift-sent', () => { it('works', () => {}); behaves(); });");
    let check = run(&repo, &suite("AC-gift-sent", "test", &[("works", ""), ("shared", FAILED)]));
    assert_eq!(unproven(&check), ["failed AC-gift-sent web"]);
    let entry = &check["unproven"][0];
    assert_eq!(json!([entry["path"], entry["line"], entry["test"]]), json!(["r.xml", 3, "shared"]));

    repo.write("test/shared.js", "export const behaves = () => it('shared', () => {});");
    assert_eq!(unproven(&checked(&repo, &["--results", "r.xml"])), ["failed AC-gift-sent web"]);
    let of_jest = suite("AC-gift-sent", "Shop sells", &[("Shop sells", FAILED)]);
    assert_eq!(unproven(&run(&repo, &of_jest)), [""; 0]);

    for script in ["dbTest('AC-gift-sent x', () => {});", "const own = name => it(name, () => {});"]
    {
        let check = run(&web_app(script), &xml(&[("test/a.test.js", "AC-gift-sent x", FAILED)]));
        assert_eq!(unproven(&check), ["failed AC-gift-sent web"], "{script}");
    }
    let other = xml(&[("test/a.test.js", "AC-gift-sent-twice", FAILED)]);
    assert_eq!(unproven(&run(&repo, &other)), [""; 0]);
}

#[test]
fn a_helper_s_failure_fails_the_acceptance_of_the_suite_that_it_ran_in() {
    let gifts = "// AC-gift-sent\ndescribe('Gifts', () => { it('works', () => {}); behaves(); });";
    let repo = web_app(&format!("{gifts}\ndescribe('Shop', () => {{ behaves(); }});"));
    let state = |results: &str| run(&repo, results)["proof"]["web"].clone();
    let (passed, failed) = (json!({"passed": 1}), json!({"failed": 1}));
    let of_vitest =
        |name| xml(&[("test/a.test.js", "Gifts > works", ""), ("test/a.test.js", name, FAILED)]);
    let of_jest = |name| {
        let works = suite("Gifts", "Gifts works", &[("Gifts works", "")]);
        format!("<testsuites>{works}{}</testsuites>", suite("Gifts", name, &[(name, FAILED)]))
    };
    for helper in ["", "export const behaves = () => it('shared', () => {});"] {
        repo.write("test/shared.js", helper);
        assert_eq!(state(&of_vitest("Gifts > shared")), failed);
        assert_eq!(state(&of_vitest("Gifts > deeper > shared")), failed);
        assert_eq!(state(&of_jest("Gifts shared")), failed);
        assert_eq!(state(&of_vitest("Shop > shared")), passed);
        assert_eq!(state(&of_jest("Shop shared")), passed);
        assert_eq!(state(&of_jest("shared")), passed);
    }

    repo.write("test/b.test.js", "describe('Gifts', () => { it('lists', () => {}); behaves(); });");
    let in_namesake = xml(&[
        ("test/a.test.js", "Gifts > works", ""),
        ("test/b.test.js", "Gifts > shared", FAILED),
    ]);
    assert_eq!(state(&in_namesake), passed);
    let check = run(&repo, &of_jest("Gifts shared"));
    assert_eq!(check["proof"]["web"], json!({"linked": 1}));
    assert_has(&warnings(&check), "failed in one of several suites of one name");
}

#[test]
fn an_inherited_failure_fails_an_acceptance_that_names_its_class_or_its_file() {
    let python = "class Base:\n  def test_shared(self): pass\nclass TestGifts(Base):\n  def test_own(self): pass\nclass TestShop(Base):\n  ok = 0\n";
    let repo = product(&["AC-gift-sent"], &[("test_a.py", python)]);
    let state = |entry: &str, class: &str, attempts: &[&str]| {
        repo.edit(|map| map["nodes"][0]["metadata"]["test_names"] = json!([entry]));
        let own = suite("pytest", "test_a.TestGifts", &[("test_own", "")]);
        let attempts: Vec<_> = attempts.iter().map(|it| ("test_shared", *it)).collect();
        let shared = suite("pytest", &format!("test_a.{class}"), &attempts);
        run(&repo, &format!("<testsuites>{own}{shared}</testsuites>"))["proof"]["ios"].clone()
    };
    let (passed, failed) = (json!({"passed": 1}), json!({"failed": 1}));
    assert_eq!(state("test_a.py::TestGifts", "TestGifts", &[FAILED]), failed);
    assert_eq!(state("test_a.py::TestGifts", "TestGifts", &[FAILED, ""]), passed);
    assert_eq!(state("test_a.py::TestGifts", "TestShop", &[FAILED]), passed);
    assert_eq!(state("test_a.py", "TestShop", &[FAILED]), failed);
}

#[test]
fn an_inherited_test_fails_its_acceptance_unless_a_retry_passes() {
    let python = "class TestGood:\n  def test_AC_gift_sent(self): pass\nclass TestBad(TestGood):\n  ok = 0\n";
    let repo = product(&["AC-gift-sent"], &[("test_a.py", python)]);
    let state = |cases: &[(&str, &str)]| {
        let case = |(class, inside): &(&str, &str)| {
            format!(
                r#"<testcase classname="test_a.{class}" name="test_AC_gift_sent">{inside}</testcase>"#
            )
        };
        let cases = String::from_iter(cases.iter().map(case));
        run(&repo, &format!("<testsuite>{cases}</testsuite>"))["proof"]["ios"].clone()
    };
    assert_eq!(state(&[("TestGood", ""), ("TestBad", FAILED)]), json!({"failed": 1}));
    assert_eq!(
        state(&[("TestGood", ""), ("TestBad", FAILED), ("TestBad", "")]),
        json!({"passed": 1})
    );
}

#[test]
fn node_s_subtests_count_for_their_test_and_a_file_that_can_t_load_fails_its_tests() {
    let repo = web_app(
        "// AC-gift-sent\ntest('sends', async t => { await t.test('once', () => {}); });\ntest('twice', () => {});",
    );
    let state = |results: &str| run(&repo, results)["proof"]["web"].clone();
    let (passed, failed) = (json!({"passed": 1, }), json!({"failed": 1}));
    assert_eq!(state(&suite("sends", "test", &[("once", "")])), passed);
    assert_eq!(state(&suite("sends", "test", &[("once", ""), ("twice", FAILED)])), failed);
    let inner = suite("once", "test", &[("deep", FAILED)]);
    assert_eq!(state(&format!(r#"<testsuite name="sends">{inner}</testsuite>"#)), failed);
    let unloaded = r#"<testcase name="/ci/test/a.test.js" classname="test"><failure/></testcase>"#;
    assert_eq!(state(&format!("<testsuites>{unloaded}</testsuites>")), failed);
}

#[test]
fn an_error_of_a_suite_fails_the_tests_that_it_kept_from_running() {
    let repo = web_app("it('one', () => {});\n// AC-gift-sent\nit('two', () => {});");
    let results = r#"<testsuite name="test/a.test.js"><error/><testcase classname="test/a.test.js" name="one"/></testsuite>"#;
    assert_eq!(unproven(&run(&repo, results)), ["failed AC-gift-sent web"]);
}

#[test]
fn a_shipped_acceptance_without_a_result_gets_a_warning_or_fails_on_request() {
    let repo = web_app("it('one', () => {});\nit('AC-gift-sent', () => {});");
    repo.edit(|map| map["nodes"][0]["platforms"] = json!(["web"]));
    assert_eq!(checked(&repo, &["--require-tests"])["in_step"], true);
    for results in [xml(&[]), xml(&[("test/a.test.js", "one", FAILED)])] {
        let check = run(&repo, &results);
        assert_eq!(check["in_step"], true);
        assert_has(&warnings(&check), "no result (1), such as AC-gift-sent on web.");
        let required = checked(&repo, &["--require-tests", "--results", "r.xml"]);
        assert_eq!(unproven(&required), ["no_result AC-gift-sent web"]);
    }
}
