//! A typical call of every tool, on a generated map.

use serde_json::{Value, json};

use crate::generator::{Kind, Map};

/// The arguments of a tool's `n`th call. Each write differs from the last, so none is a no-op.
pub(crate) type Arguments = fn(map: &Map, n: usize) -> Value;

pub(crate) const READS: &[(&str, Arguments)] = &[
    ("get_overview", |_, _| json!({})),
    ("get_brief", |_, _| json!({"query": "show refunds in the order history"})),
    ("list_nodes", |_, _| json!({"query": "order history", "product": "shop"})),
    ("get_node", |map, n| json!({"node_id": map.id(Kind::View, n)})),
    ("trace_node", |map, _| json!({"node_id": map.id(Kind::Model, 0)})),
    ("get_history", |_, _| json!({"type": "node"})),
    ("get_changelog", |_, _| json!({})),
    ("get_backlog", |_, _| json!({})),
    ("list_maps", |_, _| json!({})),
    ("get_map", |_, _| json!({"map_id": "system"})),
    ("validate_bundle", |_, _| json!({})),
    ("get_criteria", |_, _| json!({"surface": "api"})),
    ("kritik_matrix", |_, _| json!({})),
    ("kritik_findings", |_, _| json!({"status": "open"})),
    ("kritik_signals", |_, _| json!({"surface": "api"})),
    ("kritik_regressions", |_, _| json!({})),
    ("kritik_trend", |_, _| json!({})),
    ("kritik_issue", |_, _| json!({"criterion_id": "SEC-01", "surface": "api"})),
];

/// These look at the repository around the map, so the map must be committed in one.
pub(crate) const REPOSITORY_READS: [&str; 3] = ["check_map", "scan_code", "diff_map"];

pub(crate) const WRITES: &[(&str, Arguments)] = &[
    ("create_node", |map, n| {
        let entries = [json!({"type": "view", "view_id": map.id(Kind::View, n)})];
        let metadata = json!({"product": "shop", "playlist": {"entries": entries}});
        json!({"species": "flow", "title": format!("New {n}"), "platforms": ["web"], "metadata": metadata})
    }),
    ("update_node", |map, n| update(map.id(Kind::View, n), n)),
    ("delete_node", |map, n| json!({"node_id": map.id(Kind::Acceptance, n)})),
    ("add_edge", |map, n| {
        let (source, target) = (map.id(Kind::Flow, n), map.id(Kind::Endpoint, n));
        json!({"source_id": source, "target_id": target, "edge_type": "calls"})
    }),
    ("remove_edge", |map, n| json!({"edge_id": map.removable_edges[n]})),
    ("apply_changes", |map, n| batch(map, n, 50)),
    ("update_project", |_, n| json!({"version": format!("2.{n}.0")})),
    ("propose_idea", |_, n| json!({"title": format!("Idea {n}")})),
    ("file_request", |_, n| json!({"title": format!("Request {n}"), "source": "support"})),
    (
        "rename_node",
        |map, n| json!({"node_id": map.id(Kind::View, n), "new_id": format!("V-renamed-{n}")}),
    ),
    (
        "record_shipment",
        |map, n| json!({"title": format!("Shipment {n}"), "node_ids": [map.id(Kind::View, n)]}),
    ),
    (
        "resolve_backlog",
        |map, n| json!({"entry_id": map.an_idea(), "outcome": "declined", "reason": format!("Reason {n}.")}),
    ),
    (
        "update_finding",
        |map, n| json!({"finding_id": map.open_findings[n], "title": format!("Corrected {n}")}),
    ),
    ("kritik_score", |_, n| {
        let evidence = format!("api/src/session.ts:{n} rotates the session.");
        json!({"criterion_id": "SEC-01", "surface": "api", "level": n % 5, "evidence": evidence})
    }),
    ("kritik_open_finding", |_, n| finding(n)),
    ("kritik_resolve_finding", |map, n| json!({"finding_id": map.open_findings[n]})),
    (
        "kritik_accept_finding",
        |map, n| json!({"finding_id": map.open_findings[n], "note": "Rare."}),
    ),
    (
        "kritik_trip_signal",
        |_, n| json!({"criterion_id": "SEC-01", "surface": "api", "signal": format!("Signal {n}")}),
    ),
];

pub(crate) fn update(node_id: &str, n: usize) -> Value {
    json!({"node_id": node_id, "patch": {"description": format!("Revision {n}.")}})
}

pub(crate) fn finding(n: usize) -> Value {
    json!({
        "criterion_id": "SEC-01", "surface": "api", "title": format!("Finding {n}"),
        "evidence": "api/src/session.ts:12 never ends a session.",
        "impact": 4, "likelihood": 3, "cost": "M",
    })
}

/// The `n`th batch of `length` changes: as many of each of the five kinds.
pub(crate) fn batch(map: &Map, n: usize, length: usize) -> Value {
    let groups = length / 5;
    let changes = (n * groups..(n + 1) * groups).flat_map(|i| {
        let (view, model) = (map.id(Kind::View, i), format!("DM-batch-{i}"));
        let title = format!("Batch {i}");
        [
            ("create_node", json!({"species": "data-model", "title": title, "platforms": ["web"]})),
            ("add_edge", json!({"source_id": view, "target_id": model, "edge_type": "displays"})),
            ("update_node", update(view, i)),
            ("remove_edge", json!({"edge_id": map.removable_edges[i]})),
            ("delete_node", json!({"node_id": map.id(Kind::Acceptance, i)})),
        ]
    });
    let changes = changes.map(|(tool, arguments)| json!({"tool": tool, "arguments": arguments}));
    json!({"changes": changes.collect::<Vec<_>>()})
}
