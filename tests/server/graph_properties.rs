//! What holds for any sequence of writes, and for any page size.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::maps::{bundle, items, node, playing};
use crate::support::{Repo, Server, each};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// So few ids that changes keep meeting: an id is deleted, created again, linked and unlinked.
const NODES: &[(&str, &str)] = &[
    ("V-a", "view"),
    ("V-b", "view"),
    ("F-a", "flow"),
    ("F-b", "flow"),
    ("AC-a", "acceptance"),
    ("DEC-a", "decision"),
];
const EDGES: &[[&str; 3]] = &[
    ["V-a", "composes", "V-b"],
    ["V-b", "composes", "V-b"],
    ["F-a", "composes", "V-a"],
    ["F-a", "composes", "F-b"],
    ["AC-a", "covers", "V-a"],
    ["DEC-a", "generates", "AC-a"],
    ["DEC-a", "calls", "V-a"],
];

/// Without a journal, so that baselines are due as well.
fn start() -> Repo {
    let plain = ["V-b", "V-a", "AC-a", "DEC-a"].map(|id| node(id, json!({})));
    let flow = node("F-a", json!({"metadata": playing(&["V-a"])}));
    Repo::holding(&bundle(
        plain.into_iter().chain([flow]),
        &["V-a composes V-b", "F-a composes V-a", "AC-a covers V-a"],
    ))
}

fn change() -> impl Strategy<Value = Value> {
    let status = || select(vec![None, Some("idea"), Some("backlog"), Some("live")]);
    let metadata = || {
        prop_oneof![
            prop::collection::vec(select(&["V-a", "V-b", "F-a", "F-b"][..]), 0..3)
                .prop_map(|ids| playing(&ids)),
            status().prop_map(|status| json!({"platformStatuses": {"ios": status}})),
            select(vec![None, Some("approved"), Some("enacted")])
                .prop_map(|to| json!({"decision_status": to})),
            ("[rs]", "[uv]").prop_map(|(id, url)| json!({"refs": [{"id": id, "url": url}]})),
            ("[a-z]", "\\PC{0,3}", any::<u64>())
                .prop_map(|(key, text, n)| json!({key: {"z": text, "a": n}})),
        ]
    };
    let call = |tool, arguments| json!({"tool": tool, "arguments": arguments});
    prop_oneof![
        3 => (select(NODES), status(), metadata()).prop_map(move |((id, species), status, metadata)| {
            let title = id.split('-').next_back();
            call("create_node", json!({"species": species, "title": title, "platforms": ["ios"], "status": status, "metadata": metadata}))
        }),
        4 => (select(NODES), status(), metadata(), any::<bool>()).prop_map(move |((id, _), status, metadata, replace)| {
            call("update_node", json!({"node_id": id, "patch": {"status": status, "metadata": metadata}, "replace_metadata": replace}))
        }),
        2 => (select(NODES), any::<bool>()).prop_map(move |((id, _), detach)| call("delete_node", json!({"node_id": id, "detach": detach}))),
        2 => select(EDGES).prop_map(move |[from, kind, to]| call("add_edge", json!({"source_id": from, "target_id": to, "edge_type": kind}))),
        2 => select(EDGES).prop_map(move |[from, _, to]| call("remove_edge", json!({"edge_id": format!("e-{from}-{to}")}))),
    ]
}

fn make(server: &mut Server, change: &Value) -> Result<Value, Value> {
    server.attempt(change["tool"].as_str().unwrap(), change["arguments"].clone())
}

/// The canonical form by other means, for maps with ASCII keys and plain numbers.
fn canonical(mut bundle: Value) -> String {
    fn ordered(object: &mut Value, keys: &str) {
        let present =
            keys.split(' ').filter_map(|key| Some((key.to_owned(), object.get(key)?.clone())));
        *object = Value::Object(present.collect());
    }
    bundle.sort_all_objects();
    ordered(&mut bundle, "schema_version project nodes edges");
    ordered(&mut bundle["project"], "id title created_at updated_at");
    for (list, keys) in [
        ("nodes", "id project_id species title status platforms metadata"),
        ("edges", "id project_id source_id target_id edge_type"),
    ] {
        let entities = bundle[list].as_array_mut().unwrap();
        entities.sort_by_key(|entity| entity["id"].as_str().map(str::to_owned));
        entities.iter_mut().for_each(|entity| ordered(entity, keys));
    }
    format!("{bundle:#}\n")
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn accepted_writes_leave_a_valid_canonical_map_and_refused_ones_leave_no_trace(
        changes in prop::collection::vec(change(), 1..30),
    ) {
        let repo = start();
        let (mut server, mut events) = (repo.serve(), Vec::new());
        for change in &changes {
            let before = repo.files();
            match make(&mut server, change) {
                Ok(result) if result["events"] != json!([]) => {
                    events.extend_from_slice(items(&result["events"]));
                    prop_assert_eq!(&repo.journal(), &events);
                    prop_assert_eq!(repo.read(Repo::BUNDLE), canonical(repo.bundle()));
                }
                Ok(_) => prop_assert_eq!(repo.files(), before),
                Err(refusal) => {
                    prop_assert_eq!(repo.files(), before);
                    // The journal may refuse an id that never existed, but never an honest write.
                    let rules = refusal.get("findings").map_or(vec![], |all| each(all, "rule"));
                    prop_assert!(rules.first().is_none_or(|rule| !rule.starts_with("journal")), "{}", refusal);
                }
            }
        }
        // A new process has only the files to go by.
        repo.serve().assert_valid();
    }

    #[test]
    fn a_batch_equals_its_changes_one_by_one(mut changes in prop::collection::vec(change(), 5..30)) {
        let (singly, together) = (start(), start());
        let mut server = singly.serve();
        changes.retain(|change| make(&mut server, change).is_ok());
        prop_assume!(!changes.is_empty());

        together.serve().call("apply_changes", json!({"changes": changes}));

        prop_assert_eq!(together.read(Repo::BUNDLE), singly.read(Repo::BUNDLE));
        together.serve().assert_valid();
    }

    #[test]
    fn a_dry_run_foretells_the_batch_and_neither_it_nor_a_refusal_writes(
        changes in prop::collection::vec(change(), 1..4),
    ) {
        let repo = start();
        let (before, mut server) = (repo.files(), repo.serve());

        let dry = server.attempt("apply_changes", json!({"changes": changes, "dry_run": true}));
        prop_assert_eq!(&repo.files(), &before);
        let real = server.attempt("apply_changes", json!({"changes": changes}));

        prop_assert!(real.is_ok() || repo.files() == before);
        let gist = |answer: Result<Value, Value>| answer.map(|ok| ok["results"].clone()).map_err(|no| no["message"].clone());
        prop_assert_eq!(gist(dry), gist(real));
    }
}

fn paged_reads() -> Vec<(&'static str, Value)> {
    vec![
        ("list_nodes", json!({})),
        ("get_node", json!({"node_id": "V-station-map"})),
        ("trace_node", json!({"node_id": "DM-bike"})),
        ("trace_node", json!({"node_id": "V-sign-in", "to": "DM-fault-report"})),
        ("get_history", json!({"since": "2026-05-01"})),
        ("get_changelog", json!({})),
        ("get_changelog", json!({"version": "1.1.0"})),
        ("get_backlog", json!({})),
        ("list_maps", json!({})),
        ("get_map", json!({"map_id": "journey"})),
        ("get_map", json!({"map_id": "system", "format": "summary"})),
        ("validate_bundle", json!({})),
        ("get_criteria", json!({"surface": "web"})),
        ("kritik_findings", json!({})),
        ("kritik_matrix", json!({})),
        ("kritik_regressions", json!({})),
        ("kritik_trend", json!({})),
        ("kritik_signals", json!({"surface": "web"})),
    ]
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn pages_keep_within_the_limits_and_add_up_to_the_uncut_result(bytes in 6_000..9_000_usize, limit in 1..40_usize) {
        let repo = Repo::example();
        // Errors and warnings for the validator to page.
        repo.edit(|bundle| (0..9).for_each(|at| bundle["nodes"][at]["metadata"]["gherkin"] = json!(" ")));
        repo.edit(|bundle| (0..9).for_each(|at| bundle["edges"][at]["project_id"] = json!("ü")));
        let serve = |bytes: usize| Server::start(&mut repo.command(&["--max-result-bytes", &bytes.to_string()]));
        let (mut unlimited, mut server) = (serve(0), serve(bytes));
        for (tool, mut arguments) in paged_reads() {
            arguments["limit"] = json!(100_000);
            let uncut = unlimited.call(tool, arguments.clone());
            arguments["limit"] = json!(1);
            let is_divisible = unlimited.call(tool, arguments.clone()).get("totals").is_some();
            let (mut joined, mut offset) = (Value::Null, Some(0));
            while let Some(start) = offset {
                (arguments["limit"], arguments["offset"]) = (json!(limit), json!(start));
                let mut page = server.call(tool, arguments.clone());
                let size = page.to_string().len();
                offset = page.as_object_mut().unwrap().shift_remove("next_offset").and_then(|next| next.as_u64());
                let totals = page.as_object_mut().unwrap().shift_remove("totals").unwrap_or(json!({}));
                let mut count = 0;
                for (list, total) in totals.as_object().unwrap() {
                    prop_assert_eq!(total, items(&uncut[list]).len());
                    count += items(&page[list]).len();
                    page[list] = joined.get(list).map_or(&[][..], items).iter().chain(items(&page[list])).cloned().collect();
                }
                prop_assert!(count <= limit && offset.is_none_or(|next| count > 0 && next == start + count as u64));
                prop_assert!(size <= bytes || count == 1 || !is_divisible, "{} has {} bytes", tool, size);
                joined = page;
            }
            prop_assert_eq!(joined, uncut);
        }
    }
}
