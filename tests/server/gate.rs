//! What the gate refuses and reports, and the history that must not block an honest write.

use serde_json::{Value, json};

use crate::graph_writes::recorded;
use crate::support::maps::{bundle, event, items, node, payloads, playing};
use crate::support::{Repo, assert_says, each};

fn update(id: &str, patch: Value) -> Value {
    json!({"node_id": id, "patch": patch})
}

#[test]
fn a_write_that_would_break_the_map_is_refused_with_its_rule() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    #[rustfmt::skip]
    let cases = [
        ("create_node", json!({"species": "flow", "title": "F", "platforms": "web"}), "flow-playlist-required"),
        ("create_node", json!({"species": "view", "title": " ", "platforms": "web"}), "title-non-empty"),
        ("create_node", json!({"species": "view", "title": "V", "platforms": "web", "id": "F-v"}), "species-prefix"),
        ("update_node", update("F-set-up-payment", json!({"metadata": playing(&["V-ghost"])})), "playlist-ref-exists"),
        ("update_node", update("F-set-up-payment", json!({"metadata": playing(&["F-unlock-a-bike"])})), "flow-cycle"),
        ("update_node", update("V-home", json!({"metadata": {"blocked_by": 5}})), "metadata-shape"),
        ("update_node", update("DEC-charge-by-the-minute", json!({"metadata": {"decision_status": "maybe"}})), "metadata-shape"),
        ("update_node", update("V-home", json!({"metadata": {"platformStatuses": {"ios": "blocked"}}})), "valid-status"),
        ("delete_node", json!({"node_id": "V-scan-code"}), "playlist-ref-exists"),
        ("delete_node", json!({"node_id": "V-home", "detach": true}), "root-node-exists"),
        ("add_edge", json!({"source_id": "DM-ride", "target_id": "V-home", "edge_type": "displays"}), "edge-semantics"),
        ("remove_edge", json!({"edge_id": "e-F-set-up-payment-V-add-a-card"}), "playlist-composes-coherence"),
        ("propose_idea", json!({"title": "I", "node_id": "V-ghost"}), "journal-dangling-node-ref"),
        ("update_project", json!({"root_node_id": "V-ghost"}), "root-node-exists"),
    ];
    for (tool, arguments, rule) in cases {
        let refusal = server.refusal(tool, arguments);
        assert!(each(&refusal["findings"], "rule").contains(&rule), "{rule}: {refusal}");
        assert!(!refusal.to_string().contains("preexisting"), "{refusal}");
    }
    #[rustfmt::skip]
    let taken = [
        ("create_node", json!({"species": "view", "title": "V", "platforms": "web", "id": "V-home"}), "taken"),
        ("add_edge", json!({"source_id": "V-home", "target_id": "V-wallet", "edge_type": "composes"}), "exists"),
        ("update_project", json!({"maps": [{"id": "system", "title": "S", "kind": "system"}]}), "built-in"),
    ];
    for (tool, arguments, reason) in taken {
        assert_says(&server.refusal(tool, arguments), &[reason]);
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn earlier_faults_are_marked_cut_to_twenty_with_every_rule_and_mended_by_one_batch() {
    let untitled = (10..40).map(|n| node(&format!("V-{n}"), json!({"title": ""})));
    let repo = recorded(untitled.chain([node("V-z", json!({"status": "done"}))]), &[]);
    let mut server = repo.serve();

    let refusal = server.refusal("create_node", json!({"species": "view", "title": "0"}));

    assert_says(&refusal, &["doctor", "apply_changes"]);
    assert_eq!((items(&refusal["findings"]).len(), &refusal["finding_count"]), (20, &json!(32)));
    assert!(each(&refusal["findings"], "rule").contains(&"valid-status"));
    for finding in items(&refusal["findings"]) {
        assert_eq!(finding["preexisting"] == true, finding["rule"] != "platforms-non-empty");
    }
    let mends = (10..40).map(|n| update(&format!("V-{n}"), json!({"title": "T"})));
    let mends = mends.chain([update("V-z", json!({"status": "live"}))]);
    let changes =
        Vec::from_iter(mends.map(|mend| json!({"tool": "update_node", "arguments": mend})));
    server.call("apply_changes", json!({"changes": changes}));
    server.assert_valid();
}

#[test]
fn a_write_shows_the_first_twenty_warnings_that_it_brings_and_only_counts_the_old_ones() {
    let repo = recorded((10..40).map(|n| node(&format!("AC-{n}"), json!({}))), &[]);
    let mut server = repo.serve();
    let map =
        |root| json!({"maps": [{"id": "m", "title": "M", "kind": "system", "root_node_id": root}]});
    server.call("update_project", map("AC-10"));
    let root = ["project.metadata.maps[0].root_node_id"];
    for (tool, arguments, paths, count) in [
        ("update_node", update("AC-39", json!({"title": "T"})), &[][..], 60),
        ("delete_node", json!({"node_id": "AC-10"}), &root, 59),
        ("update_project", map("V-ghost"), &root, 59),
        ("propose_idea", json!({"title": "T"}), &[], 59),
    ] {
        let result = server.call(tool, arguments);
        assert_eq!(each(&result["warnings"], "path"), paths, "{tool}");
        assert_eq!(result["warning_count"], count, "{tool}");
    }
    let refusal = server.refusal("update_node", update("AC-39", json!({"title": " "})));
    assert_eq!((&refusal["warnings"], &refusal["warning_count"]), (&json!([]), &json!(59)));

    let arguments = json!({"species": "acceptance", "title": "New", "platforms": ["web"]});
    let changes = vec![json!({"tool": "create_node", "arguments": arguments}); 15];
    let batch = json!({"changes": changes, "dry_run": true});
    let result = server.call("apply_changes", batch.clone());
    assert_eq!((items(&result["warnings"]).len(), &result["warning_count"]), (20, &json!(89)));
    assert!(each(&result["warnings"], "message").iter().all(|it| it.contains("AC-new")));

    let (_, small, _) =
        repo.run(&["--max-result-bytes=9000", "call", "apply_changes", &batch.to_string()]);
    assert!(small.len() <= 9000 && small.contains(r#""warning_count":89"#), "{small}");
}

#[test]
fn the_first_write_records_the_unrecorded_nodes_once_in_stored_order() {
    for (journal, unrecorded) in [
        (None, json!(["V-c", "V-a", "V-b"])),
        (Some(event("0", "1", "node.created", json!({"node_id": "V-a"}))), json!(["V-c", "V-b"])),
    ] {
        let repo = Repo::holding(&bundle(["V-c", "V-a", "V-b"].map(|id| node(id, json!({}))), &[]));
        journal.into_iter().for_each(|event| repo.write_events(Repo::JOURNAL, &[event]));
        let mut server = repo.serve();

        let first = server.call("delete_node", json!({"node_id": "V-b"}));
        let second = server.call("delete_node", json!({"node_id": "V-c"}));

        assert_eq!(
            payloads(&first)[0],
            json!({"type": "journal.baseline", "node_ids": unrecorded})
        );
        assert_eq!(each(&second["events"], "type"), ["node.deleted"]);
        server.assert_valid();
    }
}

#[test]
fn an_edge_that_was_never_recorded_can_be_removed_even_if_it_dangles() {
    for target in ["DM-a", "DM-ghost"] {
        let repo = recorded(
            ["V-a", "DM-a"].map(|id| node(id, json!({}))),
            &[&format!("V-a displays {target}")],
        );
        let mut server = repo.serve();

        let result = server.call("remove_edge", json!({"edge_id": format!("e-V-a-{target}")}));

        let [.., added, removed] = items(&result["events"]) else { panic!("{result}") };
        assert_eq!((&added["type"], &added["baseline"]), (&json!("edge.added"), &json!(true)));
        assert_eq!(removed["type"], "edge.removed");
        server.assert_valid();
    }
}

#[test]
fn a_deleted_id_can_be_created_again_whatever_its_history() {
    let repo = Repo::example();
    let mut server = repo.serve();
    server.call("delete_node", json!({"node_id": "DEC-charge-by-the-minute"}));

    let again =
        server.call("create_node", json!({"species": "decision", "title": "Charge by the minute"}));

    let id = "DEC-charge-by-the-minute";
    let catching_up = [
        json!({"type": "node.status_changed", "node_id": id, "from": "live", "to": "discovery"}),
        json!({"type": "decision.status_changed", "node_id": id, "from": "enacted", "to": "proposed"}),
    ];
    assert_eq!(items(&payloads(&again))[1..], catching_up);
    server.assert_valid();
}

#[test]
fn a_status_event_follows_a_future_one_both_as_an_instant_and_as_text() {
    for (last, next) in [
        ("2999-01-01T00:00:00.500Z", "2999-01-01T00:00:01.000Z"),
        ("2999-01-01T00:00:00Z", "2999-01-01T00:00:01.000Z"),
        ("2999-01-01T00:00:00-02:00", "2999-01-01T02:00:01.000Z"),
        ("2999-01-01T09:00:00.500+05:00", "2999-01-01T09:00:01.000Z"),
    ] {
        let repo = Repo::holding(&bundle([node("V-a", json!({}))], &[]));
        let future =
            event("z", last, "node.status_changed", json!({"node_id": "V-a", "to": "live"}));
        repo.write_events(Repo::JOURNAL, &[future]);
        let mut server = repo.serve();

        let result = server.call("update_node", update("V-a", json!({"status": "idea"})));

        assert_eq!(result["events"][1]["ts"], next, "{last}");
        server.assert_valid();
    }
}
