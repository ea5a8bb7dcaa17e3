//! Properties of the merge, over random edits of a small map.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Merged, Side, markers};
use crate::model::{Bundle, canonical};

fn merge(base: &[u8], ours: &[u8], theirs: &[u8]) -> Merged {
    super::merge("bundle.json", [base, ours, theirs], 7)
}

fn base() -> Value {
    let node = |id: &str, species: &str, metadata: Value| {
        json!({"id": id, "project_id": "p", "species": species, "title": id, "status": "idea",
            "platforms": ["web"], "metadata": metadata})
    };
    let entries = json!([{"type": "view", "view_id": "V-0"}, {"type": "view", "view_id": "V-1"}]);
    let mut nodes = vec![node("F-0", "flow", json!({"playlist": {"entries": entries}}))];
    nodes.extend((0..4).map(|n| node(&format!("V-{n}"), "view", json!({}))));
    json!({
        "schema_version": 3,
        "project": {"id": "p", "title": "P", "created_at": "2026-01-01", "updated_at": "2026-01-01"},
        "nodes": nodes,
        "edges": [edge("F-0", "V-0"), edge("F-0", "V-1"), edge("V-1", "V-2")],
        "journal": [{"id": "0", "ts": "2026-01-01", "type": "x"}],
        "list": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
    })
}

fn edge(source: &str, target: &str) -> Value {
    json!({"id": format!("e-{source}-{target}"), "project_id": "p", "source_id": source,
        "target_id": target, "edge_type": "composes"})
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = select(vec![json!(null), json!(1), json!(1.0), json!("a"), json!("V-3"), json!([])]);
    leaf.prop_recursive(3, 12, 3, |inner| {
        let id = select(vec!["a", "b", "c", "V-0"]);
        let item = (id, inner.clone()).prop_map(|(id, x)| json!({"id": id, "x": x}));
        let key = select(vec!["id", "x", "y"]).prop_map(str::to_owned);
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec(item, 0..4).prop_map(Value::from),
            btree_map(key, inner, 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// The base after a few edits, sensible or not.
fn edited() -> impl Strategy<Value = Value> {
    vec((0..15, 0..5_usize, 0..4_usize, any_json()), 0..5).prop_map(|edits| {
        let mut map = base();
        for (kind, at, n, value) in edits {
            let view = format!("V-{n}");
            let mut edit = |list: &str, change: &dyn Fn(&mut Vec<Value>)| {
                map.get_mut(list).and_then(Value::as_array_mut).map(change);
            };
            let set = |items: &mut Vec<Value>, key: &str| {
                if let Some(Value::Object(item)) = items.get_mut(at) {
                    item.insert(key.to_owned(), value.clone());
                }
            };
            match kind {
                0 | 1 => edit("nodes", &|nodes| set(nodes, ["title", "x", "metadata", "id"][n])),
                2 | 3 => {
                    edit("nodes", &|nodes| nodes.retain(|node| node["id"] != view));
                    edit("edges", &|all| all.retain(|e| !e["id"].to_string().contains(&view)));
                }
                4 => edit("edges", &|edges| edges.push(edge(&view, &format!("V-{at}")))),
                5 => edit("edges", &|edges| set(edges, "x")),
                6 => edit(["nodes", "edges", "journal", "list"][n], &|l| l.push(value.clone())),
                7 => edit("list", &|list| list.insert(at % 4, json!({"id": view}))),
                8 => edit("list", &|list| list.swap(at % 3, n % 3)),
                9 => map["project"][["root_node_id", "updated_at"][at % 2]] = view.into(),
                12..=14 => {
                    // A rename, which is a fold if the new id is taken.
                    let new = format!("V-{}", at + 2);
                    map = map.to_string().replace(&view, &new).parse().unwrap();
                    let nodes = map["nodes"].as_array_mut().unwrap();
                    let mut renamed: Vec<_> =
                        nodes.extract_if(.., |node| node["id"] == new).collect();
                    if let Some(mut node) = renamed.pop() {
                        node["metadata"] = json!({"previous_ids": [view]});
                        nodes.push(node);
                    }
                }
                10 => map["project"]["x"] = value,
                _ => map[["x", "y", "quality", "journal"][n]] = value,
            }
        }
        map
    })
}

fn bytes(map: &Value) -> Vec<u8> {
    canonical::to_bytes(&Bundle::from(map.clone()))
}

/// The same map in other bytes, so that a merge can't take its short cut.
fn compact(map: &Value) -> Vec<u8> {
    map.to_string().into_bytes()
}

/// The file after choosing `side` at every conflict.
fn taking(side: Side, content: &[u8]) -> String {
    let mut within = None;
    let lines = str::from_utf8(content).unwrap().split_inclusive('\n').filter(|line| {
        within = match *line {
            "<<<<<<< ours\n" => Some(Side::Ours),
            "=======\n" => Some(Side::Theirs),
            ">>>>>>> theirs\n" => None,
            _ => return within.is_none_or(|within| within == side),
        };
        false
    });
    lines.collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn merging_is_symmetric_and_keeping_both_sides_can_be_mended(
        base in prop_oneof![3 => Just(base()), 1 => edited()], ours in edited(), theirs in edited(),
    ) {
        let [base, ours, theirs] = [&base, &ours, &theirs].map(bytes);
        let (one, other) = (merge(&base, &ours, &theirs), merge(&base, &theirs, &ours));
        prop_assert_eq!(one.problems.len(), other.problems.len());
        prop_assert_eq!(one.is_marked, taking(Side::Ours, &one.content).as_bytes() != one.content);
        for side in [Side::Ours, Side::Theirs] {
            let taken = taking(side, &one.content);
            let [taken, mirrored] = [taken, taking(side.other(), &other.content)].map(|it| it.parse::<Value>());
            prop_assert_eq!(taken.unwrap(), mirrored.unwrap());
        }
        let lines = str::from_utf8(&one.content).unwrap().split_inclusive('\n');
        let both: String = lines.filter(|line| !line.starts_with(['<', '=', '>'])).collect();
        let mended = super::mend("bundle.json", both.as_bytes()).map_or(both, |(text, _)| text);
        prop_assert!(Bundle::parse(&mended).is_ok(), "{}", mended);
    }

    #[test]
    fn merging_a_side_with_its_base_gives_that_side(base in edited(), side in edited()) {
        prop_assert_eq!(merge(&bytes(&base), &bytes(&base), &compact(&side)).content, compact(&side));

        let merged = merge(&bytes(&base), &compact(&base), &bytes(&side));
        prop_assert_eq!(merged.problems, Vec::<String>::new());
        // A journal is a set, so its order and its repeats don't count.
        let [merged, side] = [merged.content, bytes(&side)].map(|content| {
            let mut map: Value = serde_json::from_slice(&content).unwrap();
            if let Some(events) = map["journal"].as_array_mut() {
                events.sort_by_key(Value::to_string);
                events.dedup();
            }
            map
        });
        prop_assert_eq!(merged, side);
    }

    #[test]
    fn unknown_fields_survive(old in any_json(), ours in any_json(), theirs in any_json()) {
        let with = |fields: &[(&str, &Value)]| {
            let mut map = base();
            for place in ["", "/project", "/nodes/1", "/nodes/1/metadata", "/edges/0", "/list/1"] {
                for &(key, value) in fields {
                    map.pointer_mut(place).unwrap()[key] = value.clone();
                }
            }
            bytes(&map)
        };
        let (old, ours, theirs) = (("old", &old), ("ours", &ours), ("theirs", &theirs));
        let merged = merge(&with(&[old]), &with(&[old, ours]), &with(&[old, theirs]));
        prop_assert_eq!(merged.problems, Vec::<String>::new());
        prop_assert_eq!(merged.content, with(&[old, ours, theirs]));
    }

    #[test]
    fn markers_keep_both_texts(
        texts in [0, 1].map(|_| vec(select(vec!["{\n", "}\n", "a\n", "      \"id\": 1\n", "      \"id\": 2\n"]), 0..20)),
    ) {
        let [ours, theirs] = texts.map(|lines| lines.concat());
        let marked = markers::around_lines(ours.as_bytes(), theirs.as_bytes(), 7);
        prop_assert_eq!(taking(Side::Ours, &marked), ours);
        prop_assert_eq!(taking(Side::Theirs, &marked), theirs);
    }
}
