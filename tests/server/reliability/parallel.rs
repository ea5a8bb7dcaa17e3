//! Several processes on one map.

use std::collections::BTreeSet;
use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::{Value, json};

use super::{ARCHIVE, FINDINGS, archived, embedded, finding, view};
use crate::support::{Repo, each};

/// Eight processes make `writes` calls each, while a ninth validates.
fn in_parallel(repo: &Repo, writes: usize, tool: &str, arguments: fn(&str) -> Value) -> Vec<Value> {
    thread::scope(|scope| {
        let write = || {
            let mut server = repo.serve();
            // One title for all, so that each write must see the ids of those before it.
            (0..writes).map(|_| server.call(tool, arguments("Same"))).collect::<Vec<_>>()
        };
        let writers: Vec<_> = (0..8).map(|_| scope.spawn(write)).collect();
        let mut reader = repo.serve();
        while !writers.iter().all(|writer| writer.is_finished()) {
            reader.assert_valid();
        }
        reader.assert_valid();
        writers.into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    })
}

#[test]
fn eight_processes_with_25_writes_each_leave_200_nodes_and_a_valid_map() {
    let repo = Repo::blank();
    assert_eq!(repo.run(&["init"]).0, 0);

    let results = in_parallel(&repo, 25, "create_node", view);

    let told: BTreeSet<&str> =
        results.iter().map(|it| it["node"]["id"].as_str().unwrap()).collect();
    assert_eq!(told.len(), 200);
    assert_eq!(each(&repo.bundle()["nodes"], "id"), Vec::from_iter(told));
    assert_eq!(repo.journal().len(), 200);
}

#[test]
fn parallel_findings_with_an_embedded_journal_are_all_kept() {
    let repo = embedded();
    in_parallel(&repo, 4, "kritik_open_finding", |title| {
        static LINE: AtomicUsize = AtomicUsize::new(1);
        let mut finding = finding(title);
        finding["evidence"] = format!("api/x.ts:{}", LINE.fetch_add(1, Ordering::Relaxed)).into();
        finding
    });
    for name in [FINDINGS, Repo::BUNDLE] {
        assert_eq!(repo.read(name).matches(r#""title": "Same""#).count(), 32, "{name}");
    }
}

#[test]
fn one_finding_that_eight_processes_send_at_once_is_stored_once() {
    let repo = embedded();
    in_parallel(&repo, 1, "kritik_open_finding", finding);
    for name in [FINDINGS, Repo::BUNDLE] {
        assert_eq!(repo.read(name).matches(r#""title": "Same""#).count(), 1, "{name}");
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_modification_time_is_seen_by_the_next_call() {
    let home = json!({"node_id": "V-home"});
    let cases = [
        (Repo::BUNDLE, "get_node", home.clone(), r#""title": "Home""#, "Home"),
        (ARCHIVE, "get_node", home, r#""title":"Home""#, "Home"),
        (Repo::JOURNAL, "get_backlog", json!({}), r#""title":"Idea""#, "Idea"),
        (FINDINGS, "kritik_findings", json!({}), "The dock webhook", "dock"),
    ];
    let repo = archived();
    let mut server = repo.serve();
    server.call("propose_idea", json!({"title": "Idea"}));
    for (index, (name, tool, arguments, old, word)) in cases.into_iter().enumerate() {
        let mark = format!("Zq{index}x");
        assert!(!server.call(tool, arguments.clone()).to_string().contains(&mark));
        let stamp = || repo.path(name).metadata().map(|it| (it.len(), it.modified().unwrap()));
        let before = stamp().unwrap();
        repo.write(name, repo.read(name).replace(old, &old.replace(word, &mark)));
        File::options().write(true).open(repo.path(name)).unwrap().set_modified(before.1).unwrap();

        assert_eq!(stamp().unwrap(), before);
        assert!(server.call(tool, arguments).to_string().contains(&mark), "{name}");
    }
}
