//! What the tools that read the journal answer.

use serde_json::{Value, json};

use crate::support::maps::{bundle, event, items, node};
use crate::support::{Repo, assert_says, each};

fn snapshot() -> Value {
    bundle(
        [
            node("V-ios", json!({"platforms": ["ios"]})),
            node("V-web", json!({"platforms": ["web"]})),
        ],
        &[],
    )
}

fn events() -> Vec<Value> {
    let shipped =
        |title, id| json!({"deliverable_id": title, "title": id, "node_ids": ["V-web", "V-ios"]});
    vec![
        event("a", "1", "journal.baseline", json!({"node_ids": ["V-ios", "V-web", "V-gone"]})),
        event("b", "2", "release.tagged", json!({"version": "1"})),
        event("c", "3", "deliverable.shipped", shipped("pr", "Draft")),
        event("d", "4", "release.tagged", json!({"version": "1", "notes": "Again"})),
        event("e", "5", "node.updated", json!({"node_id": "V-web", "actor": "ci"})),
        event("f", "6", "node.updated", json!({"node_id": "V-ios"})),
        event("g", "7", "node.status_changed", json!({"node_id": "V-ios", "platform": "web"})),
        event(
            "h",
            "8",
            "edge.added",
            json!({"edge_id": "e", "source_id": "V-web", "target_id": "V-ios"}),
        ),
        event("i", "9", "deliverable.shipped", shipped("pr", "Final")),
        event("j", "10", "release.tagged", json!({"version": "2", "platform": "ios"})),
        event("k", "11", "request.filed", json!({"title": "Open"})),
        event("l", "12", "idea.proposed", json!({"title": "Realized", "node_id": "V-web"})),
        event("m", "13", "idea.proposed", json!({"title": "Open again", "node_id": "V-gone"})),
    ]
}

fn repo() -> Repo {
    let repo = Repo::holding(&snapshot());
    repo.write_events(Repo::JOURNAL, &events());
    repo
}

#[test]
fn a_bare_tag_holds_what_lies_since_the_tag_before() {
    let (repo, all) = (repo(), events());
    let mut server = repo.serve();
    let releases = json!([
        {"version": "2", "ts": all[9]["ts"], "platform": "ios", "eventCount": 3},
        {"version": "1", "ts": all[3]["ts"], "notes": "Again", "eventCount": 1},
        {"version": "1", "ts": all[1]["ts"], "eventCount": 1},
    ]);
    assert_eq!(server.call("get_changelog", json!({})), json!({"releases": releases}));

    let deliverable = json!({"deliverable_id": "pr", "title": "Final", "node_ids": ["V-web", "V-ios"], "ts": all[2]["ts"], "releaseVersion": "1"});
    assert_eq!(
        server.call("get_changelog", json!({"version": "1"})),
        json!({"fromVersion": null, "toVersion": "1", "notes": "Again", "events": [all[0], all[2]], "deliverables": [deliverable]})
    );
    assert_eq!(
        server.call("get_changelog", json!({"version": "2"})),
        json!({"fromVersion": "1", "toVersion": "2", "platform": "ios", "events": [all[5], all[7], all[8]], "deliverables": []})
    );
}

#[test]
fn the_first_release_starts_from_null_and_an_unknown_one_is_refused_with_the_known() {
    let repo = Repo::example();
    let first = repo.serve().call("get_changelog", json!({"version": "1.0.0"}));
    assert_eq!(first.get("fromVersion"), Some(&Value::Null));
    assert_says(
        &repo.serve().refusal("get_changelog", json!({"version": "9"})),
        &["1.1.1, 1.1.0, 1.0.0"],
    );
}

#[test]
fn the_backlog_leaves_out_what_has_become_a_node() {
    let all = events();
    let open = json!({"ideas": [all[12]], "requests": [all[10]], "items": [all[10], all[12]]});
    assert_eq!(repo().serve().call("get_backlog", json!({})), open);
}

#[test]
fn history_filters_combine_and_the_newest_comes_first() {
    let repo = repo();
    let mut server = repo.serve();
    for (filter, expected) in [
        (json!({"since": "2020-01-05", "until": "2020-01-07"}), "gfe"),
        (json!({"since": "2020-01-05T12:00:00Z", "until": "2020-01-06T13:00:00+01:00"}), "fe"),
        (json!({"since": "2020-01-13T12:00:00.001Z"}), ""),
        (json!({"type": "node", "since": "0001-01-01", "until": "9999-12-31"}), "gfe"),
        (json!({"type": "node", "until": "9999-12-31T23:59:59Z"}), "gfe"),
        (json!({"since": "9999-12-31"}), ""),
        (json!({"type": "node"}), "gfe"),
        (json!({"type": "node.updated", "node_id": "V-ios"}), "f"),
        (json!({"type": "quality"}), ""),
        (json!({"node_id": "V-ios"}), "ihgfc"),
        (json!({"node_id": "V-gone"}), "m"),
        (json!({"actor": "ci"}), "e"),
        (json!({"unreleased": true}), "mlk"),
    ] {
        let found = server.call("get_history", filter.clone());
        assert_eq!(each(&found["events"], "id").concat(), expected, "{filter}");
        assert_eq!(found["total"], expected.len());
    }
    assert_says(&server.refusal("get_history", json!({"since": "last week"})), &["since", "date"]);
}

#[test]
fn events_are_ordered_by_instant_then_text_then_id_and_a_repeat_counts_once() {
    let stamps = [
        ("z", "2020-01-01T13:00:00+05:00"),
        ("y", "2020-01-01T09:00:00.000Z"),
        ("a", "2020-01-01T09:00:00Z"),
        ("b", "2020-01-01T09:00:00Z"),
        ("c", "2020-01-01T09:00:00.001Z"),
    ];
    let ideas = stamps.map(|(id, ts)| event(id, ts, "idea.proposed", json!({"title": id})));
    let repo = Repo::holding(&bundle([], &[]));
    repo.write_events(Repo::JOURNAL, &[4, 3, 0, 2, 3, 1].map(|at| ideas[at].clone()));

    assert_eq!(repo.serve().call("get_backlog", json!({}))["ideas"], json!(ideas));
}

#[test]
fn archives_and_an_embedded_journal_read_like_one_sidecar() {
    let all = events();
    let archived = Repo::holding(&snapshot());
    archived.write_events("docs/arkaik/journal/archive-1.jsonl", &all[..4]);
    archived.write_events("docs/arkaik/journal/archive-2.jsonl", &all[4..10]);
    archived.write_events(Repo::JOURNAL, &all[10..]);
    let embedded = Repo::holding(&snapshot());
    embedded.edit(|bundle| bundle["journal"] = json!(all));

    let answers = |repo: &Repo| {
        let mut server = repo.serve();
        ["get_history", "get_changelog", "get_backlog", "get_overview"]
            .map(|tool| server.call(tool, json!({})))
    };
    let expected = answers(&repo());
    assert_eq!(expected[0]["total"], all.len());
    assert_eq!(answers(&archived), expected);
    assert_eq!(answers(&embedded), expected);

    let written = embedded.serve().call("propose_idea", json!({"title": "New"}));
    assert_eq!(items(&embedded.bundle()["journal"])[all.len()..], *items(&written["events"]));
    assert!(!embedded.path(Repo::JOURNAL).exists());
}
