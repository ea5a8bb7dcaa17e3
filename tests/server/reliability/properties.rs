//! Arbitrary JSON never ends the server, and a rewrite loses none of it.

use std::cell::RefCell;
use std::sync::LazyLock;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{FINDINGS, append, commit_all};
use crate::support::{Repo, Server};

/// `PROPTEST_CASES` asks for more.
fn check<S: Strategy>(cases: u32, strategy: S, test: impl FnMut(S::Value)) {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    (config.rng_seed, config.max_shrink_iters) = (RngSeed::Fixed(5), 0);
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    let test = RefCell::new(test);
    let run = |value| {
        test.borrow_mut()(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, run).unwrap();
}

/// Mostly the format's own words, so that the values get past the first check.
fn text() -> impl Strategy<Value = String> {
    const WORDS: &str = "id ts type nodes edges project journal quality metadata playlist entries \
        view_id flow_id cases refs node_id node_ids edge_id source_id target_id from to status \
        platform platforms platformStatuses version title view flow junction condition live web \
        composes V-home F-end-a-ride node.status_changed node.created edge.removed release.tagged \
        journal.baseline quality.audit.completed 2026-07-01T00:00:00Z 9999-12-31T23:59:59Z 0 10";
    let word = select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    prop_oneof![4 => word, 1 => vec(any::<char>(), 0..6).prop_map(String::from_iter)]
}

fn any_json() -> impl Strategy<Value = Value> {
    // Each number is spelled as canonical form spells it, so that equal values are equal texts.
    const PLAIN: &str =
        "null true 0 -1 3 0.1 1e+400 1.5e-9 18446744073709551617 0.10000000000000000001";
    let plain = select(PLAIN.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<Value>>());
    prop_oneof![plain, text().prop_map(Value::from)].prop_recursive(4, 24, 5, |inner| {
        let object = btree_map(text(), inner.clone(), 0..5).prop_map(Value::from_iter);
        prop_oneof![vec(inner, 0..4).prop_map(Value::from), object]
    })
}

/// Where to put what: a way down through a document, and the value for its end.
type Graft = (Vec<Index>, Value);

fn grafts() -> impl Strategy<Value = Vec<Graft>> {
    vec((vec(any::<Index>(), 1..6), any_json()), 1..4)
}

fn grafted(mut document: Value, grafts: Vec<Graft>) -> Value {
    fn put(at: &mut Value, way: &[Index], value: Value) {
        let mut children: Vec<&mut Value> = match at {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        match way.split_first().filter(|_| !children.is_empty()) {
            Some((step, rest)) => {
                put(children.swap_remove(step.index(children.len())), rest, value)
            }
            None => *at = value,
        }
    }
    grafts.into_iter().for_each(|(way, value)| put(&mut document, &way, value));
    document
}

/// Each tool of the manifest, with the arguments of its example.
static EXAMPLES: LazyLock<Vec<(String, Value)>> = LazyLock::new(|| {
    let manifest: Value = serde_yaml::from_str(include_str!("../../../tools.yaml")).unwrap();
    let tools = manifest["tools"].as_object().unwrap().iter();
    tools.map(|(name, tool)| (name.clone(), tool["example"].clone())).collect()
});

/// Every call gets an answer, be it a refusal.
fn exercise(server: &mut Server) {
    let steps = json!({"steps": [{"type": "view", "view_id": "V-home"}]});
    let others = [
        ("update_node", json!({"node_id": "F-end-a-ride", "add": steps})),
        ("delete_node", json!({"node_id": "V-scan-code", "detach": true})),
        ("apply_changes", json!({"repair": true, "dry_run": true})),
    ];
    let examples = EXAMPLES.iter().map(|(tool, arguments)| (tool.as_str(), arguments.clone()));
    for (tool, arguments) in examples.chain(others) {
        server.request("tools/call", json!({"name": tool, "arguments": arguments}));
    }
}

/// The example with one commit, so that the tools that compare revisions get past their first check.
fn committed() -> Repo {
    let repo = Repo::example();
    commit_all(&repo);
    repo
}

/// `doctor --fix` ends in order, and a second run finds nothing to do.
fn exercise_doctor(repo: &Repo) {
    let (code, _, complaint) = repo.run(&["doctor", "--fix"]);
    assert!(code <= 1, "{complaint}");
    let mended = repo.files();
    let (again, said, _) = repo.run(&["doctor", "--fix"]);
    assert!(
        again == code && repo.files() == mended && !said.contains("would be invalid"),
        "{said}"
    );
}

#[test]
fn arbitrary_json_as_a_bundle_or_in_one_never_panics() {
    let example = Repo::example().bundle();
    let damaged = grafts().prop_map(move |grafts| grafted(example.clone(), grafts));
    check(16, prop_oneof![1 => any_json(), 4 => damaged], |bundle| {
        let repo = committed();
        repo.write(Repo::BUNDLE, bundle.to_string());
        exercise(&mut repo.serve());
        exercise_doctor(&repo);
    });
}

#[test]
fn arbitrary_json_as_a_journal_line_or_in_one_never_panics() {
    let event = (select(Repo::example().journal()), grafts());
    let line =
        prop_oneof![1 => any_json(), 4 => event.prop_map(|(it, grafts)| grafted(it, grafts))];
    check(8, vec(line, 1..12), |lines| {
        let repo = committed();
        lines.iter().for_each(|line| append(&repo, Repo::JOURNAL, format!("{line}\n")));
        exercise(&mut repo.serve());
        exercise_doctor(&repo);
    });
}

#[test]
fn arbitrary_json_in_a_quality_file_never_panics() {
    let names = [FINDINGS, "docs/quality/profile.json", "docs/quality/audits/2026-06/scores.json"];
    check(8, (select(names.to_vec()), grafts()), |(name, grafts)| {
        let repo = Repo::example();
        repo.write(name, grafted(repo.read(name).parse().unwrap(), grafts).to_string());
        exercise(&mut repo.serve());
    });
}

#[test]
fn arbitrary_json_as_a_request_or_in_one_never_panics_and_never_damages_the_map() {
    let repo = Repo::example();
    let mut server = repo.serve();
    let listed = server.request("tools/list", json!({}))["result"]["tools"].take();
    let calls = listed.as_array().unwrap().iter().map(|tool| {
        let (name, schema) = (tool["name"].clone(), &tool["inputSchema"]["properties"]);
        let keys = schema.as_object().into_iter().flat_map(|fields| fields.keys().cloned());
        let key = select(keys.chain(["x".to_owned()]).collect::<Vec<_>>());
        let arguments = btree_map(key, any_json(), 0..3).prop_map(Value::from_iter);
        arguments.prop_map(move |arguments| json!({"name": name, "arguments": arguments}))
    });
    let patch = any_json().prop_map(|metadata| {
        json!({"name": "update_node", "arguments": {"node_id": "V-home", "patch": {"metadata": metadata}}})
    });
    let example = (select(EXAMPLES.clone()), grafts()).prop_map(
        |((name, arguments), grafts)| json!({"name": name, "arguments": grafted(arguments, grafts)}),
    );
    let call = prop_oneof![2 => prop::strategy::Union::new(calls), 2 => example, 1 => patch]
        .prop_map(
            |params| json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}),
        )
        .boxed();
    let damaged = (call.clone(), grafts()).prop_map(|(call, grafts)| grafted(call, grafts));
    check(600, prop_oneof![1 => any_json(), 1 => damaged, 3 => call], |request| {
        server.send_line(request.to_string());
        server.send_line(r#"{"jsonrpc":"2.0","id":"still there","method":"ping"}"#);
        while server.receive().expect("the server ended")["id"] != "still there" {}
    });
    repo.serve().assert_valid();
}

#[test]
fn load_then_save_loses_nothing() {
    let repo = super::embedded();
    let (example, mut server) = (repo.bundle(), repo.serve());
    let places = [
        "",
        "/project",
        "/project/metadata",
        "/nodes/0",
        "/nodes/0/metadata",
        "/edges/0",
        "/journal/0",
    ];
    check(48, vec((select(places.to_vec()), text(), any_json()), 1..8), |extras| {
        let mut bundle = example.clone();
        for (place, key, value) in extras {
            bundle.pointer_mut(place).unwrap()[format!("x{key}")] = value;
        }
        repo.write(Repo::BUNDLE, bundle.to_string());
        let event = server.call("propose_idea", json!({"title": "Save"}))["events"][0].take();

        bundle["journal"].as_array_mut().unwrap().push(event);
        assert!(repo.bundle() == bundle);
    });
}

#[test]
#[should_panic(expected = "the program panicked")]
fn a_planted_panic_fails_the_tests_above() {
    let repo = Repo::example();
    let mut command = repo.command(&[]);
    command.env("ARKAIK_TEST_FAULTS", "rename=panic").stderr(std::process::Stdio::null());
    exercise(&mut Server::start(&mut command));
}
