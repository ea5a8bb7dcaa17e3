//! What each write does to the snapshot, and the events that it records.

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node, payloads, playing};
use crate::support::{Repo, assert_says, each};

/// With a journal that knows every node, so that no baseline is due.
pub fn recorded(nodes: impl IntoIterator<Item = Value>, edges: &[&str]) -> Repo {
    let stored = bundle(nodes, edges);
    let repo = Repo::holding(&stored);
    let known = json!({"node_ids": each(&stored["nodes"], "id")});
    repo.write_events(Repo::JOURNAL, &[event("0", "1", "journal.baseline", known)]);
    repo
}

#[test]
fn a_created_node_is_an_idea_and_is_recorded() {
    let repo = recorded([], &[]);
    let created = repo
        .serve()
        .call("create_node", json!({"species": "view", "title": "Map", "platforms": ["ios"]}));

    let expected = node("V-map", json!({"title": "Map", "status": "idea", "platforms": ["ios"]}));
    assert_eq!((&created["node"], &created["edges"]), (&expected, &json!([])));
    assert_eq!(repo.stored_node("V-map"), expected);
    assert_eq!(
        payloads(&created),
        json!([{"type": "node.created", "node_id": "V-map", "species": "view", "title": "Map"}])
    );
}

#[test]
fn each_kind_of_update_has_its_events() {
    let link = |id, url| json!({"id": id, "type": "url", "url": url});
    let updated = |fields: &[&str]| json!({"type": "node.updated", "fields": fields});
    let moved = |from, to, platform: Option<&str>| match platform {
        Some(on) => json!({"type": "node.status_changed", "from": from, "to": to, "platform": on}),
        None => json!({"type": "node.status_changed", "from": from, "to": to}),
    };
    let longest = "🚲".repeat(256);
    #[rustfmt::skip]
    let cases = [
        (json!({"status": "idea"}), vec![moved("live", "idea", None)]),
        (json!({"metadata": {"platformStatuses": {"ios": "idea"}}}), vec![moved("backlog", "idea", Some("ios"))]),
        (json!({"status": "idea", "metadata": {"platformStatuses": {"ios": null, "web": "releasing"}}}),
            vec![moved("live", "idea", None), moved("backlog", "idea", Some("ios")), moved("live", "releasing", Some("web"))]),
        (json!({"title": longest}), vec![json!({"type": "node.updated", "fields": ["title"], "from": "V-a", "to": longest})]),
        (json!({"title": format!("{longest}.")}), vec![updated(&["title"])]),
        (json!({"description": "New"}), vec![updated(&["description"])]),
        (json!({"platforms": ["ios", "web", "android"]}), vec![updated(&["platforms"])]),
        (json!({"metadata": {"stage": "monitoring"}}), vec![updated(&["metadata.stage"])]),
        (json!({"title": "T", "metadata": {"z": 1, "platformNotes": {"web": "n"}, "platformScreenshots": {"ios": "a.png"}}}),
            vec![updated(&["metadata.platformNotes.web", "metadata.platformScreenshots.ios", "metadata.z", "title"])]),
        (json!({"metadata": {"platformNotes": {}}}), vec![updated(&["metadata.platformNotes"])]),
        (json!({"metadata": {"refs": [link("a", "1"), link("c", "3")]}}),
            vec![json!({"type": "ref.added", "ref_id": "c", "ref_type": "url", "url": "3"}), json!({"type": "ref.removed", "ref_id": "b"})]),
        (json!({"metadata": {"refs": [link("a", "edited"), link("b", "2")]}}), vec![updated(&["metadata.refs"])]),
        (json!({"metadata": {"refs": [link("b", "2"), link("a", "1")]}}), vec![updated(&["metadata.refs"])]),
    ];
    for (patch, mut events) in cases {
        let metadata = json!({"stage": "beta", "platformStatuses": {"ios": "backlog"}, "refs": [link("a", "1"), link("b", "2")]});
        let before = node("V-a", json!({"metadata": metadata}));
        let repo = recorded([before.clone()], &[]);

        let result = repo.serve().call("update_node", json!({"node_id": "V-a", "patch": patch}));

        events.iter_mut().for_each(|event| event["node_id"] = json!("V-a"));
        assert_eq!(payloads(&result), json!(events), "{patch}");
        assert_eq!(repo.journal()[1..], *items(&result["events"]));
        assert_eq!(repo.stored_node("V-a"), result["node"]);
        assert_ne!(result["node"], before);
    }
}

#[test]
fn metadata_is_merged_unless_it_is_to_be_replaced() {
    let old = json!({"platformStatuses": {"ios": "idea", "web": "idea"}, "tags": [1, 2]});
    #[rustfmt::skip]
    let cases = [
        (json!({"platformStatuses": {"ios": "live"}}), false, json!({"platformStatuses": {"ios": "live", "web": "idea"}, "tags": [1, 2]})),
        (json!({"platformStatuses": null}), false, json!({"tags": [1, 2]})),
        (json!({"platformStatuses": {"web": null}, "tags": [null]}), false, json!({"platformStatuses": {"ios": "idea"}, "tags": [null]})),
        (json!({"stage": "beta", "platformStatuses": null, "mine": null}), true, json!({"stage": "beta", "mine": null})),
        (json!({}), true, json!({})),
    ];
    for (patch, replace, expected) in cases {
        let repo = recorded([node("V-a", json!({"metadata": old}))], &[]);
        repo.serve().call(
            "update_node",
            json!({"node_id": "V-a", "patch": {"metadata": patch}, "replace_metadata": replace}),
        );
        assert_eq!(repo.stored_node("V-a")["metadata"], expected, "{patch}");
    }
}

#[test]
fn an_update_that_changes_nothing_says_so_and_writes_nothing() {
    let repo =
        Repo::holding(&bundle([node("V-a", json!({"metadata": {"x": {"a": 1, "b": 2}}}))], &[]));
    let (before, mut server) = (repo.files(), repo.serve());
    for patch in [json!({}), json!({"title": "V-a", "metadata": {"x": {"b": 2.0, "a": 1}}})] {
        let result = server.call(
            "update_node",
            json!({"node_id": "V-a", "patch": patch, "replace_metadata": true}),
        );
        assert_eq!((&result["events"], &result["node"]["id"]), (&json!([]), &json!("V-a")));
        assert!(result["note"].is_string());
    }
    assert_eq!(server.call("update_project", json!({"title": "P"}))["events"], json!([]));
    assert_eq!(repo.files(), before);
}

#[test]
fn a_playlist_gets_its_missing_composes_edges_in_its_own_order() {
    let repo = recorded(["V-a", "V-b", "V-c", "V-d"].map(|id| node(id, json!({}))), &[]);
    let mut server = repo.serve();
    let view = |id| json!({"type": "view", "view_id": id});
    let junction = json!({"type": "junction", "label": "?", "cases": [{"label": "!", "entries": [view("V-b"), view("V-c")]}]});
    let entries = json!([view("V-c"), {"type": "condition", "label": "?", "if_true": [junction], "if_false": [view("V-a")]}]);

    let flow = json!({"species": "flow", "title": "f", "platforms": ["web"], "metadata": {"playlist": {"entries": entries}}});
    let created = server.call("create_node", flow);
    assert_eq!(each(&created["edges"], "id"), ["e-F-f-V-c", "e-F-f-V-b", "e-F-f-V-a"]);
    assert_eq!(
        each(&created["events"], "type"),
        ["node.created", "edge.added", "edge.added", "edge.added"]
    );

    let changed = server.call(
        "update_node",
        json!({"node_id": "F-f", "patch": {"metadata": playing(&["V-a", "V-d"])}}),
    );
    assert_eq!(each(&changed["edges"], "id"), ["e-F-f-V-d"]);
    assert_eq!(each(&repo.bundle()["edges"], "edge_type"), ["composes"; 4]);
}

#[test]
fn a_decisions_status_follows_its_decision_status_unless_one_is_given() {
    let repo = recorded([], &[]);
    let mut server = repo.serve();
    assert_eq!(
        server.call("create_node", json!({"species": "decision", "title": "a"}))["node"]["status"],
        "discovery"
    );
    let mut last = "proposed";
    for (decided, given, status) in [
        ("approved", None, "backlog"),
        ("enacted", None, "live"),
        ("rejected", None, "archived"),
        ("proposed", Some("idea"), "idea"),
        ("deprecated", None, "archived"),
        ("superseded", None, "archived"),
    ] {
        let patch = json!({"status": given, "metadata": {"decision_status": decided}});
        let result = server.call("update_node", json!({"node_id": "DEC-a", "patch": patch}));
        assert_eq!(result["node"]["status"], status);
        let change = json!({"type": "decision.status_changed", "node_id": "DEC-a", "from": last, "to": decided});
        assert_eq!(items(&payloads(&result)).last(), Some(&change));
        last = decided;
    }
}

#[test]
fn a_delete_takes_its_edges_without_events_and_names_what_is_left_uncovered() {
    let nodes = ["V-a", "V-b", "AC-only", "AC-both"].map(|id| node(id, json!({})));
    let repo = recorded(
        nodes.clone(),
        &["AC-only covers V-a", "AC-both covers V-a", "AC-both covers V-b"],
    );

    let result = repo.serve().call("delete_node", json!({"node_id": "V-a"}));

    assert_eq!(result["removed"], nodes[0]);
    assert_eq!(result["cascadedEdgeIds"], json!(["e-AC-only-V-a", "e-AC-both-V-a"]));
    assert_eq!(result["uncovered"], json!(["AC-only"]));
    assert_eq!(payloads(&result), json!([{"type": "node.deleted", "node_id": "V-a"}]));
    assert_eq!(each(&repo.bundle()["edges"], "id"), ["e-AC-both-V-b"]);
}

#[test]
fn an_edge_is_added_and_removed_with_one_event_each() {
    let repo = recorded(["V-a", "DM-a"].map(|id| node(id, json!({}))), &[]);
    let mut server = repo.serve();

    let added = server.call(
        "add_edge",
        json!({"source_id": "V-a", "target_id": "DM-a", "edge_type": "displays"}),
    );
    assert_eq!(repo.bundle()["edges"], json!([added["edge"]]));
    let event = json!({"type": "edge.added", "edge_id": "e-V-a-DM-a", "source_id": "V-a", "target_id": "DM-a", "edge_type": "displays"});
    assert_eq!(payloads(&added), json!([event]));

    let removed = server.call("remove_edge", json!({"edge_id": "e-V-a-DM-a"}));
    assert_eq!((&removed["removed"], &repo.bundle()["edges"]), (&added["edge"], &json!([])));
    assert_eq!(payloads(&removed), json!([{"type": "edge.removed", "edge_id": "e-V-a-DM-a"}]));
}

#[test]
fn ideas_and_requests_go_only_into_the_journal() {
    let repo = recorded([node("V-a", json!({}))], &[]);
    let (before, mut server) = (repo.read(Repo::BUNDLE), repo.serve());

    let idea = server.call("propose_idea", json!({"title": "I", "node_id": "V-a"}));
    let request =
        server.call("file_request", json!({"title": "R", "description": "D", "source": "S"}));

    assert_eq!(payloads(&idea), json!([{"type": "idea.proposed", "title": "I", "node_id": "V-a"}]));
    assert_eq!(
        payloads(&request),
        json!([{"type": "request.filed", "title": "R", "description": "D", "source": "S"}])
    );
    assert_eq!((repo.read(Repo::BUNDLE), repo.journal().len()), (before, 3));
}

#[test]
fn update_project_adds_replaces_and_removes_by_id_and_keeps_the_rest() {
    let repo = Repo::example();
    repo.edit(|bundle| bundle["project"]["metadata"]["theirs"] = json!({"kept": true}));
    let mut expected = repo.bundle()["project"].clone();
    let [replaced, added] =
        ["unlocking", "new"].map(|id| json!({"id": id, "title": "T", "kind": "journey"}));

    let change = json!({"version": "2", "maps": [added, replaced], "remove_products": ["ops"]});
    let result = repo.serve().call("update_project", change);

    expected["version"] = json!("2");
    expected["metadata"]["maps"] = json!([replaced, added]);
    expected["metadata"]["products"].as_array_mut().unwrap().pop();
    assert_eq!((&result["project"], &repo.bundle()["project"]), (&expected, &expected));
    let fields = ["metadata.maps", "metadata.products", "version"];
    assert_eq!(payloads(&result), json!([{"type": "project.updated", "fields": fields}]));
}

#[test]
fn a_batch_gives_the_ids_that_each_change_touched_and_a_dry_run_answers_the_same() {
    let repo = recorded([], &[]);
    let (before, mut server) = (repo.files(), repo.serve());
    // The flow is invalid until its view exists: only the final graph is judged.
    let changes = json!([
        {"tool": "create_node", "arguments": {"species": "flow", "title": "f", "platforms": "web", "metadata": playing(&["V-a"])}},
        {"tool": "create_node", "arguments": {"species": "view", "title": "Any", "platforms": "web", "id": "V-a"}},
        {"tool": "update_node", "arguments": {"node_id": "V-a", "patch": {"status": "live"}}},
    ]);

    let dry = server.call("apply_changes", json!({"changes": changes, "dry_run": true}));
    assert_eq!(repo.files(), before);
    let real = server.call("apply_changes", json!({"changes": changes}));

    let results = json!([
        {"tool": "create_node", "node_ids": ["F-f"], "edge_ids": ["e-F-f-V-a"]},
        {"tool": "create_node", "node_ids": ["V-a"]},
        {"tool": "update_node", "node_ids": ["V-a"]},
    ]);
    assert_eq!((&dry["results"], &real["results"]), (&results, &results));
    assert_eq!(payloads(&dry), payloads(&real));
    assert_eq!(repo.journal()[1..], *items(&real["events"]));
}

#[test]
fn a_refused_batch_gives_the_faulty_changes_index() {
    let repo = Repo::example();
    let (before, mut server) = (repo.files(), repo.serve());
    let sound = |title| json!({"tool": "update_node", "arguments": {"node_id": "F-unlock-a-bike", "patch": {"title": title}}});
    for (tool, arguments) in [
        ("delete_node", json!({"node": "V-home"})),
        ("delete_node", json!({"node_id": "V-ghost"})),
        ("add_edge", json!({"source_id": "V-home", "target_id": "DM-ride", "edge_type": "calls"})),
        ("create_node", json!({"species": "view", "title": "No platforms"})),
        // This breaks the flow that the sound changes touch.
        ("delete_node", json!({"node_id": "V-scan-code"})),
    ] {
        let changes = json!([sound("A"), {"tool": tool, "arguments": arguments}, sound("B")]);
        let refusal = server.refusal("apply_changes", json!({"changes": changes}));
        assert_eq!(refusal["index"], 1, "{refusal}");
        assert_says(&refusal, &["changes[1]"]);
    }
    assert_eq!(repo.files(), before);
}

#[test]
fn an_unknown_id_that_a_write_would_store_is_refused_with_the_nearest_node() {
    let repo = Repo::holding(&bundle([node("V-home", json!({})), node("DM-ride", json!({}))], &[]));
    let mut server = repo.serve();
    let edge =
        |source, target| json!({"source_id": source, "target_id": target, "edge_type": "displays"});
    let flow = json!({"species": "flow", "title": "F", "platforms": ["web"], "metadata": playing(&["V-hom"])});
    for (tool, arguments, nearest) in [
        ("add_edge", edge("V-hom", "DM-ride"), "V-home"),
        ("add_edge", edge("V-home", "DM-rides"), "DM-ride"),
        ("create_node", flow, "V-home"),
        ("update_project", json!({"root_node_id": "V-hom"}), "V-home"),
        ("propose_idea", json!({"title": "X", "node_id": "V-hom"}), "V-home"),
    ] {
        let refusal = server.refusal(tool, arguments);
        assert_eq!(refusal["nearest"][0], nearest, "{refusal}");
        assert_says(&refusal["findings"][0], &[&format!("Nearest: {nearest}")]);
    }
}
