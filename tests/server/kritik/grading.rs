use serde_json::{Value, json};

use super::{level, open, put, score, stored, unaudited, with};
use crate::support::{Repo, Server, assert_says, each};

fn grade(server: &mut Server) -> Value {
    let cell = &server.call("kritik_matrix", json!({}))["matrix"]["SEC"]["web"];
    json!([cell["score"], cell["grade"], cell["capped"]])
}

#[test]
fn a_second_score_replaces_the_first_in_place_and_journals_nothing() {
    let repo = unaudited();
    let mut server = repo.serve();
    let first = score(&mut server, json!({"level": 1, "commit": "abc"}));
    score(&mut server, json!({"surface": "api"}));

    let second = score(&mut server, json!({"level": 3}));

    let month = &first["assessment"]["ts"].as_str().unwrap()[..7];
    assert_eq!(first["audit_id"], month);
    assert_eq!((&second["replaced_level"], &second["assessment_count"]), (&json!(1), &json!(2)));
    let criterion = server.call("get_criteria", json!({"criterion_id": "SEC-01"}));
    assert_eq!(second["anchor"], criterion["criterion"]["level_anchors"]["l3"]);
    let file = stored(&repo, &format!("audits/{month}/scores.json"));
    assert_eq!((&file["assessments"][0], &file["commit"]), (&second["assessment"], &json!("abc")));
    assert_eq!(repo.read(Repo::JOURNAL), "");
}

#[test]
fn a_score_needs_a_current_criterion_that_applies_to_a_declared_surface_and_evidence() {
    let repo = unaudited();
    put(
        &repo,
        "criteria.custom.json",
        json!({"criteria": [{"id": "SEC-04", "superseded_by": "SEC-05"}]}),
    );
    let (before, mut server) = (repo.files(), repo.serve());
    for (change, says) in [
        (json!({"criterion_id": "SEC-1"}), "Nearest: SEC-01"),
        (json!({"criterion_id": "SEC-02"}), "only to: supabase"),
        (json!({"criterion_id": "SEC-04"}), "Use `SEC-05`"),
        (json!({"surface": "wbe"}), "Nearest: web"),
        (json!({"surface": "cross-surface"}), "findings and issues only"),
        (json!({"evidence": " "}), "`evidence` is blank"),
        (json!({"level": 5}), "level"),
    ] {
        assert_says(&server.refusal("kritik_score", level(change)), &[says]);
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn scores_round_as_other_arkaik_tools_do_and_domains_count_by_their_weights() {
    let repo = unaudited();
    let criteria =
        json!([{"id": "SEC-01", "weight": 7}, {"id": "SEC-02", "weight": 3}, {"id": "TST-01"}]);
    put(&repo, "library.json", json!({"version": "3.0.0", "criteria": criteria}));
    put(&repo, "profile.json", json!({"surfaces": [{"id": "web"}], "domain_weights": {"TST": 3}}));
    let mut server = repo.serve();
    for (id, level) in [("SEC-01", 2), ("SEC-02", 3), ("TST-01", 1)] {
        score(&mut server, json!({"criterion_id": id, "level": level}));
    }
    assert_eq!(grade(&mut server), json!([57, "C", false]));
    let matrix = server.call("kritik_matrix", json!({}));
    assert_eq!(
        (&matrix["overall"]["web"], &matrix["framework_version"]),
        (&json!(33), &json!("3.0.0"))
    );
}

#[test]
fn only_an_open_severe_finding_in_the_cell_caps_its_grade() {
    let repo = unaudited();
    let mut server = repo.serve();
    score(&mut server, json!({}));
    open(&mut server, json!({}));
    open(&mut server, json!({"impact": 5, "likelihood": 5, "surface": "cross-surface"}));
    assert_eq!(grade(&mut server), json!([100, "A", false]));
    open(&mut server, json!({"impact": 4}));
    assert_eq!(grade(&mut server), json!([100, "B", true]));
    open(&mut server, json!({"impact": 5, "likelihood": 4, "finding_id": "worst"}));
    assert_eq!(grade(&mut server), json!([100, "D", true]));
    server.call("kritik_accept_finding", json!({"finding_id": "worst", "note": "Known"}));
    assert_eq!(grade(&mut server), json!([100, "B", true]));
    score(&mut server, json!({"level": 2}));
    assert_eq!(grade(&mut server), json!([50, "D", false]));
}

#[test]
fn an_overlays_scales_replace_the_packs_and_regrade_what_is_stored() {
    let repo = unaudited();
    let scales = json!({"grades": {"A": 75}, "caps": {"high_open": "C"}});
    put(
        &repo,
        "library.json",
        json!({"version": "1", "criteria": [{"id": "SEC-01"}], "scales": scales}),
    );
    let mut server = repo.serve();
    score(&mut server, json!({"level": 3}));
    assert_eq!(open(&mut server, json!({}))["severity"], "medium");
    assert_eq!(grade(&mut server), json!([75, "A", false]));

    let buckets = json!({"severity_buckets": {"high": [9, 19]}});
    put(&repo, "criteria.custom.json", json!({"scales": buckets}));
    assert_eq!(server.call("kritik_findings", json!({}))["findings"][0]["severity"], "high");
    assert_eq!(grade(&mut server), json!([75, "C", true]));

    put(
        &repo,
        "criteria.custom.json",
        json!({"scales": with(buckets, json!({"caps": {"high_open": "E"}}))}),
    );
    assert_eq!(grade(&mut server), json!([75, "E", true]));
}

#[test]
fn a_fresh_audit_shows_how_thin_it_is_and_what_is_open_elsewhere() {
    let repo = Repo::example();
    let mut server = repo.serve();
    score(&mut server, json!({"audit_id": "2026-09", "surface": "api"}));
    open(
        &mut server,
        json!({"finding_id": "F-2026-03-PRV-api-01", "impact": 5, "likelihood": 5, "criterion_id": "PRV-04"}),
    );

    let matrix = server.call("kritik_matrix", json!({"current": false}));

    assert_eq!(matrix["overall"], json!({"web": null, "ios": null, "api": 100}));
    assert_eq!(matrix["coverage"]["api"], json!({"scored": 1, "applicable": 88}));
    assert_eq!(each(&matrix["p0"], "id"), ["F-2026-03-PRV-api-01"]);
    assert_eq!(matrix["open_in_other_audits"], json!({"P0": 1, "P1": 0, "P2": 3, "P3": 0}));
}

#[test]
fn reading_the_matrix_writes_nothing_and_recording_appends_one_event() {
    let repo = Repo::example();
    repo.write("docs/quality/audits/2026-06/matrix.json", "not even JSON");
    let (mut before, mut server) = (repo.files(), repo.serve());
    let announced =
        repo.journal().into_iter().rfind(|event| event["audit_id"] == "2026-06").unwrap();
    assert_eq!(server.call("kritik_matrix", json!({}))["events"], json!([]));
    assert_eq!(repo.files(), before);

    let matrix = server.call("kritik_matrix", json!({"audit_id": "2026-06", "record": true}));

    let event = &matrix["events"][0];
    for key in ["type", "commit", "scores", "counts"] {
        assert_eq!(event[key], announced[key]);
    }
    assert_eq!(event["coverage"], matrix["coverage"]);
    before.get_mut(Repo::JOURNAL).unwrap().extend(format!("{event}\n").bytes());
    assert_eq!(repo.files(), before);
}

#[test]
fn an_audit_without_scores_can_be_read_but_not_recorded() {
    let repo = unaudited();
    let mut server = repo.serve();
    assert_says(&server.refusal("kritik_matrix", json!({})), &["no audit yet"]);
    open(&mut server, json!({}));
    assert_eq!(server.call("kritik_matrix", json!({}))["open_findings"], 1);
    assert_says(&server.refusal("kritik_matrix", json!({"record": true})), &["no scores"]);
}

#[test]
fn a_read_only_server_keeps_the_matrix_and_regressions_without_record() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), Server::start(&mut repo.command(&["--read-only"])));
    for tool in ["kritik_matrix", "kritik_regressions"] {
        assert_eq!(server.call(tool, json!({}))["events"], json!([]));
        assert_says(&server.refusal(tool, json!({"record": true})), &["--read-only"]);
    }
    assert_eq!(repo.files(), before);
}
