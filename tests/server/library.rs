//! The public API, beside a running server on the same files.

use arkaik_mcp::{ProductMap, Repository};
use serde_json::json;

use crate::support::{Repo, each};

fn receipts() -> serde_json::Value {
    json!({"species": "data-model", "title": "Receipt", "platforms": ["web"]})
}

#[test]
fn a_plan_writes_nothing_until_it_is_saved_and_then_keeps_what_others_wrote_meanwhile() {
    let repo = Repo::example();
    let (before, mut repository) = (repo.files(), Repository::open(repo.path(Repo::BUNDLE)));
    let mut plan = repository.plan("importer").unwrap();
    let id = plan.apply("create_node", receipts()).unwrap()["node"]["id"].clone();
    plan.apply(
        "add_edge",
        json!({"source_id": "V-wallet", "target_id": id, "edge_type": "displays"}),
    )
    .unwrap();
    assert!(plan.preview().node("DM-receipt").is_some());
    assert_eq!(repo.files(), before);

    let mut server = repo.serve();
    server.call("update_node", json!({"node_id": "V-home", "patch": {"title": "Start"}}));
    let events = json!(repository.save(plan).unwrap());

    assert_eq!(each(&events, "type"), ["node.created", "edge.added"]);
    assert_eq!(each(&events, "actor"), ["importer"; 2]);
    let map = repository.load().unwrap();
    assert_eq!(map.node("V-home").unwrap()["title"], "Start");
    assert_eq!((map.nodes().count(), map.edges().count()), (43, 76));
    assert_eq!(map.events().count(), repo.journal().len());
    server.assert_valid();
}

#[test]
fn a_plan_whose_derived_id_was_taken_meanwhile_is_refused() {
    let repo = Repo::example();
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    let mut plan = repository.plan("importer").unwrap();
    plan.apply("create_node", receipts()).unwrap();
    repository.call("create_node", receipts()).unwrap();
    let before = repo.files();

    assert!(repository.save(plan).unwrap_err().message().contains("Plan again"));
    assert_eq!(repo.files(), before);
}

#[test]
fn an_invalid_plan_shows_its_errors_in_the_preview_and_is_not_saved() {
    let repo = Repo::example();
    let (before, mut repository) = (repo.files(), Repository::open(repo.path(Repo::BUNDLE)));
    let mut plan = repository.plan("importer").unwrap();
    assert!(plan.apply("list_nodes", json!({})).unwrap_err().message().contains("only reads"));
    assert!(plan.apply("delete_node", json!({"id": "V-home"})).is_err());
    plan.apply("update_node", json!({"node_id": "V-home", "patch": {"title": " "}})).unwrap();

    let verdict = plan.preview().validate();
    assert_eq!(
        verdict.errors().iter().map(|error| error.rule()).collect::<Vec<_>>(),
        ["title-non-empty"]
    );
    let refusal = repository.save(plan).unwrap_err();
    assert_eq!(each(refusal.detail("findings").unwrap(), "path"), [verdict.errors()[0].path()]);
    assert_eq!(repo.files(), before);
}

#[test]
fn a_bundle_read_from_text_is_written_back_in_canonical_form() {
    let repo = Repo::example();
    let map = ProductMap::from_json(&repo.bundle().to_string()).unwrap();
    assert_eq!(map.to_json(), repo.read(Repo::BUNDLE));
    assert_eq!(map.project()["id"], "spoke");
    assert!(map.validate().is_valid() && map.validate().warnings().is_empty());
    assert!(ProductMap::from_json("{\n,").unwrap_err().message().contains("line 2"));
}

#[test]
fn quality_operations_in_one_plan_see_each_other_and_are_saved_together() {
    let repo = Repo::example();
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    let mut plan = repository.plan("auditor").unwrap();
    for (criterion, level) in [("SEC-01", 4), ("SEC-04", 2)] {
        let score = json!({"criterion_id": criterion, "surface": "web", "level": level, "evidence": "src/auth.ts", "audit_id": "2026-09"});
        plan.apply("kritik_score", score).unwrap();
    }
    plan.apply("kritik_resolve_finding", json!({"finding_id": "F-2026-06-SEC-api-01"})).unwrap();
    plan.apply("kritik_matrix", json!({"record": true})).unwrap();

    let events = json!(repository.save(plan).unwrap());
    assert_eq!(each(&events, "type"), ["quality.finding.resolved", "quality.audit.completed"]);
    assert_eq!(each(&events, "actor"), ["auditor"; 2]);
    let matrix = repository.call("kritik_matrix", json!({})).unwrap();
    assert_eq!(
        (&matrix["audit_id"], &matrix["matrix"]["SEC"]["web"]["score"]),
        (&json!("2026-09"), &json!(75))
    );
}

#[test]
fn a_malformed_quality_file_stops_only_the_changes_that_need_it() {
    let repo = Repo::example();
    repo.write("docs/quality/profile.json", "{");
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    let mut plan = repository.plan("importer").unwrap();
    assert!(plan.apply("kritik_matrix", json!({})).unwrap_err().message().contains("profile.json"));
    // Findings may name the node, so a rename is refused now, and doesn't spoil the whole plan.
    let rename = json!({"node_id": "V-wallet", "new_id": "V-purse"});
    assert!(plan.apply("rename_node", rename).unwrap_err().message().contains("profile.json"));
    plan.apply("create_node", receipts()).unwrap();
    assert_eq!(repository.save(plan).unwrap().len(), 1);
}

#[test]
fn a_dry_run_leaves_a_plan_as_it_was() {
    let repo = Repo::example();
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    let retitle = |id| json!({"node_id": id, "patch": {"title": "New"}});
    let mut plan = repository.plan("bot").unwrap();
    let tried = json!({"changes": [{"tool": "update_node", "arguments": retitle("V-home")}], "dry_run": true});

    plan.apply("apply_changes", tried).unwrap();
    plan.apply("update_node", retitle("V-wallet")).unwrap();
    repository.save(plan).unwrap();

    assert_eq!(
        ["V-home", "V-wallet"].map(|id| repo.stored_node(id)["title"] == "New"),
        [false, true]
    );
}

#[test]
fn an_error_has_a_kind_and_typed_findings() {
    use arkaik_mcp::ErrorKind::{InvalidArguments, InvalidMap, MalformedFile, NotFound};
    let repo = Repo::example();
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    let mut refusal = |tool, arguments| repository.call(tool, arguments).unwrap_err();

    assert_eq!(refusal("get_node", json!({"node_id": "V-ghost"})).kind(), NotFound);
    assert_eq!(refusal("get_node", json!({"id": 5})).kind(), InvalidArguments);
    let gated = refusal(
        "add_edge",
        json!({"source_id": "V-home", "target_id": "DM-ghost", "edge_type": "displays"}),
    );
    assert_eq!((gated.kind(), gated.findings()[0].rule()), (InvalidMap, "dangling-edge"));
    assert_eq!(gated.detail("findings"), Some(&json!(gated.findings())));
    repo.write(Repo::BUNDLE, "{");
    assert_eq!(refusal("list_nodes", json!({})).kind(), MalformedFile);
}

#[test]
fn grading_without_record_is_a_read_and_needs_no_writable_journal() {
    let repo = Repo::example();
    repo.write(Repo::JOURNAL, b"\xe9\n");
    let mut repository = Repository::open(repo.path(Repo::BUNDLE));
    for tool in ["kritik_matrix", "kritik_regressions"] {
        assert_eq!(repository.call(tool, json!({})).unwrap()["events"], json!([]));
        assert!(repository.call(tool, json!({"record": true})).is_err());
    }
}
