//! The merge of an audit's scores and findings.

use serde_json::{Value, json};

use super::keep_both_and_mend;
use crate::support::maps::items;
use crate::support::{Repo, assert_has};

fn open(repo: &Repo, title: &str) -> Value {
    let finding = json!({"criterion_id": "TST-01", "surface": "web", "title": title, "evidence": "a.ts:1",
        "impact": 2, "likelihood": 2, "cost": "S", "audit_id": "2026-06"});
    repo.serve().call("kritik_open_finding", finding)["finding"]["id"].take()
}

fn score(repo: &Repo, criterion: &str, level: u8) {
    let score = json!({"criterion_id": criterion, "surface": "web", "level": level, "evidence": "a.ts",
        "audit_id": "2026-09", "commit": format!("c{level}")});
    repo.serve().call("kritik_score", score);
}

/// Each new finding's title, id, first id and status.
fn opened(repo: &Repo) -> Vec<Value> {
    let findings =
        repo.serve().call("kritik_findings", json!({"criterion_id": "TST-01", "surface": "web"}));
    let brief = |it: &Value| json!([it["title"], it["id"], it["renumbered_from"], it["status"]]);
    items(&findings["findings"]).iter().map(brief).collect()
}

#[test]
fn two_findings_under_one_id_are_both_kept_and_one_is_renumbered() {
    let repo = Repo::tracked();
    repo.diverge(|repo| drop(open(repo, "Ours")), |repo| drop(open(repo, "Theirs")));

    let (is_clean, said) = repo.try_git(&["merge", "side"]);

    assert!(is_clean, "{said}");
    assert_has(&said, "`Theirs` is now `F-2026-06-TST-web-02`");
    let ours = json!(["Ours", "F-2026-06-TST-web-01", null, "open"]);
    let theirs = json!(["Theirs", "F-2026-06-TST-web-02", "F-2026-06-TST-web-01", "open"]);
    assert_eq!(opened(&repo), [ours, theirs]);
}

#[test]
fn the_rest_of_a_rebase_follows_a_finding_to_its_new_number() {
    let repo = Repo::tracked();
    let open_two_and_resolve_the_first = |repo: &Repo| {
        let first = open(repo, "First");
        repo.commit();
        open(repo, "Second");
        repo.commit();
        repo.serve().call("kritik_resolve_finding", json!({"finding_id": first}));
    };
    repo.diverge(|repo| drop(open(repo, "Ours")), open_two_and_resolve_the_first);

    repo.git(&["rebase", "main", "side"]);

    let id = |number: u8| format!("F-2026-06-TST-web-0{number}");
    let expected = [
        json!(["Ours", id(1), null, "open"]),
        json!(["First", id(2), id(1), "resolved"]),
        json!(["Second", id(3), id(2), "open"]),
    ];
    assert_eq!(opened(&repo), expected);
    let events = [("opened", 1), ("opened", 2), ("opened", 3), ("resolved", 2)];
    assert_eq!(new_events(&repo), events.map(|(kind, number)| format!("{kind} {}", id(number))));
}

/// What happened to which of the new findings, in the order of the journal's lines.
fn new_events(repo: &Repo) -> Vec<String> {
    let brief = |event: &Value| {
        let kind = event["type"].as_str()?.strip_prefix("quality.finding.")?;
        Some(format!("{kind} {}", event["finding_id"].as_str()?))
    };
    repo.journal().iter().filter_map(brief).filter(|it| it.contains("TST-web")).collect()
}

#[test]
fn events_follow_a_finding_past_a_refuted_one_and_a_later_merge_does_not_repeat_them() {
    let repo = Repo::tracked();
    let open_and_refute = |repo: &Repo| {
        open(repo, "Ours");
        let finding = json!({"criterion_id": "TST-01", "surface": "web", "title": "Refuted", "evidence": "b.ts",
            "impact": 2, "likelihood": 2, "cost": "S", "audit_id": "2026-06", "verification": {"verdict": "REFUTED"}});
        repo.serve().call("kritik_open_finding", finding);
    };
    repo.diverge(open_and_refute, |repo| drop(open(repo, "Theirs")));
    repo.git(&["merge", "side"]);
    repo.git(&["switch", "side"]);
    repo.serve().call("kritik_resolve_finding", json!({"finding_id": "F-2026-06-TST-web-01"}));
    repo.commit();

    repo.git(&["merge", "main"]);

    let id = |number: u8| format!("F-2026-06-TST-web-0{number}");
    assert!(opened(&repo).contains(&json!(["Theirs", id(2), id(1), "resolved"])));
    let events = [("opened", 2), ("resolved", 2), ("opened", 1)];
    assert_eq!(new_events(&repo), events.map(|(kind, number)| format!("{kind} {}", id(number))));
}

#[test]
fn scores_merge_by_cell_and_the_later_of_two_wins_in_either_direction() {
    for (from, into) in [("side", "main"), ("main", "side")] {
        let repo = Repo::tracked();
        let scoring = |own: &'static str, level| {
            move |repo: &Repo| [own, "SEC-01"].into_iter().for_each(|it| score(repo, it, level))
        };
        // The side branch is written first.
        repo.diverge(scoring("TST-02", 3), scoring("TST-01", 1));
        repo.git(&["switch", into]);

        repo.git(&["merge", from]);

        let scores: Value = repo.read("docs/quality/audits/2026-09/scores.json").parse().unwrap();
        let cell = |it: &Value| format!("{} {}", it["criterion_id"].as_str().unwrap(), it["level"]);
        let mut cells: Vec<String> = items(&scores["assessments"]).iter().map(cell).collect();
        cells.sort();
        assert_eq!(cells, ["SEC-01 3", "TST-01 1", "TST-02 3"]);
        assert_eq!(scores["commit"], "c3");
    }
}

#[test]
fn a_finding_that_is_resolved_here_and_accepted_there_is_a_conflict() {
    let repo = Repo::tracked();
    let id = open(&repo, "Shared");
    repo.commit();
    repo.diverge(
        |repo| drop(repo.serve().call("kritik_resolve_finding", json!({"finding_id": id}))),
        |repo| {
            drop(
                repo.serve()
                    .call("kritik_accept_finding", json!({"finding_id": id, "note": "Fine"})),
            )
        },
    );

    let (is_clean, said) = repo.try_git(&["merge", "side"]);

    assert!(!is_clean);
    assert_has(&said, r#"`status`: ours has "resolved", theirs has "accepted-risk""#);
    keep_both_and_mend(&repo);
    let second = json!(["Shared", "F-2026-06-TST-web-02", id, "accepted-risk"]);
    assert_eq!(opened(&repo), [json!(["Shared", id, null, "resolved"]), second]);
}
