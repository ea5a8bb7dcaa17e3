//! What the binary's tests can't reach cheaply: folded sections, and the formulas on any input.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::de::DeserializeOwned;
use serde_json::{Value, json, to_value};

use super::{Quality, criteria, findings, issue, matrix, regressions};
use crate::model::ProductMap;

fn folded(section: Value) -> Quality {
    Quality::from_section(section.as_object()).unwrap()
}

fn given<T: DeserializeOwned>(mut arguments: Value) -> T {
    arguments["brief"] = false.into();
    arguments["record"] = false.into();
    serde_json::from_value(arguments).unwrap()
}

fn graded(quality: &Quality) -> Value {
    to_value(matrix::kritik_matrix(None, quality, given(json!({}))).unwrap()).unwrap()
}

fn level(criterion: &str, surface: &str, level: u64, audit: &str) -> Value {
    json!({"criterion_id": criterion, "surface": surface, "level": level, "audit_id": audit})
}

fn finding(id: &str, criterion: &str, impact: u64, likelihood: u64) -> Value {
    json!({"id": id, "criterion_id": criterion, "surface": "web", "title": id, "evidence": "a.rs:1",
           "impact": impact, "likelihood": likelihood, "cost": "M"})
}

#[test]
fn a_project_without_a_section_says_that_no_audit_was_uploaded() {
    let quality = Quality::from_section(None).unwrap();
    let refusals = [
        matrix::kritik_matrix(None, &quality, given(json!({}))).err(),
        findings::kritik_findings(ProductMap::empty().graph(), &quality, given(json!({}))).err(),
        findings::find(&quality, "F-1").err(),
        regressions::kritik_regressions(None, &quality, given(json!({}))).err(),
        criteria::get_criteria(&quality, given(json!({}))).err(),
        issue::kritik_issue(&quality, given(json!({"criterion_id": "SEC-01", "surface": "web"})))
            .err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().message().contains("No audit was uploaded"));
    }
}

#[test]
fn a_section_without_a_library_or_profile_implies_both_from_its_rows() {
    let matrix = graded(&folded(json!({
        "framework_version": "2.0.0",
        "assessments": [level("SEC-02", "web", 4, "a"), level("SEC-01", "web", 1, "a"),
                        level("MY-OWN-01", "ios", 2, "a")],
        "findings": [finding("F-1", "ARC-01", 1, 1)],
    })));
    let keys = |of: &Value| of.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(&matrix["matrix"]), ["ARC", "MY-OWN", "SEC"]);
    assert_eq!(keys(&matrix["overall"]), ["ios", "web"]);
    assert_eq!(matrix["matrix"]["SEC"]["web"]["score"], 63);
    assert_eq!(matrix["framework_version"], "2.0.0");
    assert_eq!(matrix.get("audit_id"), None);
}

#[test]
fn a_sections_own_library_gives_the_weights_and_scales() {
    let matrix = graded(&folded(json!({
        "library": {
            "version": "1.0.0",
            "criteria": [{"id": "SEC-01", "weight": 3}, {"id": "SEC-02"}],
            "scales": {"grades": {"A": 75}},
        },
        "assessments": [level("SEC-01", "web", 4, "a"), level("SEC-02", "web", 0, "a")],
    })));
    let cell = &matrix["matrix"]["SEC"]["web"];
    assert_eq!((&cell["score"], &cell["grade"]), (&json!(75), &json!("A")));
}

#[test]
fn pooled_findings_have_no_audit_and_a_derived_severity() {
    let mut stale = finding("F-1", "SEC-01", 5, 5);
    stale["severity"] = "low".into();
    let quality = folded(json!({"findings": [stale]}));
    let listed = to_value(
        findings::kritik_findings(ProductMap::empty().graph(), &quality, given(json!({}))).unwrap(),
    )
    .unwrap();
    assert_eq!(listed["findings"][0]["severity"], "critical");
    assert_eq!(listed["findings"][0].get("audit_id"), None);
}

#[test]
fn a_pool_is_compared_by_its_assessments_audits_and_for_levels_only() {
    let quality = folded(json!({
        "assessments": [level("SEC-01", "web", 1, "b"), level("SEC-01", "web", 3, "a")],
        "findings": [finding("F-1", "SEC-01", 5, 5)],
    }));
    let found =
        to_value(regressions::kritik_regressions(None, &quality, given(json!({}))).unwrap())
            .unwrap();
    assert_eq!((&found["from"], &found["to"]), (&json!("a"), &json!("b")));
    assert_eq!(found["total"], 1);
    assert_eq!(found["regressions"][0]["kind"], "level-drop");
    let rubric = criteria::get_criteria(&quality, given(json!({"surface": "web"}))).unwrap();
    assert_eq!(to_value(rubric).unwrap()["criteria"][0]["level"], 1);
}

#[test]
fn an_odd_row_does_not_hide_a_section_but_a_misshapen_list_is_refused() {
    let matrix = graded(&folded(json!({
        "assessments": [{"level": "high"}, level("SEC-01", "web", 9, "a")],
        "findings": [{"id": 5, "impact": "x"}],
    })));
    assert_eq!(matrix["overall"]["web"], 100);
    assert_eq!(matrix["finding_counts"]["info"], 1);
    let refusal = Quality::from_section(json!({"findings": {}}).as_object()).err().unwrap();
    assert!(refusal.message().contains("findings must be a list"), "{refusal}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, cases: 128, ..Config::default() })]

    #[test]
    fn a_score_follows_the_formula_and_a_finding_never_raises_its_grade(
        rows in prop::collection::vec((0..=4_u64, 1..=3_u64), 1..12),
        (impact, likelihood) in (1..=5_u64, 1..=5_u64),
    ) {
        let id = |number| format!("SEC-{number}");
        let numbered = || rows.iter().enumerate();
        let cell = |findings: Value| {
            let criteria: Vec<_> = numbered().map(|(n, row)| json!({"id": id(n), "weight": row.1})).collect();
            let levels: Vec<_> = numbered().map(|(n, row)| level(&id(n), "web", row.0, "a")).collect();
            let section = json!({"library": {"criteria": criteria}, "assessments": levels, "findings": findings});
            graded(&folded(section))["matrix"]["SEC"]["web"].take()
        };
        let (clean, flawed) = (cell(json!([])), cell(json!([finding("F", "SEC-0", impact, likelihood)])));
        let earned: u64 = rows.iter().map(|(level, weight)| level * weight).sum();
        let possible: u64 = rows.iter().map(|(_, weight)| 4 * weight).sum();
        prop_assert_eq!(clean["score"].as_f64(), Some((earned as f64 / possible as f64 * 100.0).round()));
        prop_assert_eq!(&flawed["score"], &clean["score"]);
        prop_assert!(flawed["grade"].as_str() >= clean["grade"].as_str());
        prop_assert_eq!(flawed["capped"] == true, flawed["grade"] != clean["grade"]);
    }
}
