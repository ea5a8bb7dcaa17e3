//! Random histories under real git, with our driver and without it. Each ends in a valid map with the
//! right events, findings and releases, or in an honest conflict. `docs/merging.md` says how to run
//! more of them.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use super::{keep_both_and_mend, remove_driver};
use crate::support::maps::items;
use crate::support::{Repo, Server, each};

const CRITERIA: [&str; 2] = ["SEC-01", "TST-01"];

#[test]
fn random_histories_end_valid_with_the_right_events_or_in_an_honest_conflict() {
    let number = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (first, count) = (number("FIRST_HISTORY", 0), number("HISTORIES", 18));
    let mut ends = BTreeMap::<_, usize>::new();
    for seed in first..first + count {
        let merge = if seed % 3 == 2 { Merge::Text } else { Merge::Driver };
        *ends.entry((merge, History::new(seed, merge).play())).or_default() += 1;
    }
    println!("{ends:?}");
    let ended = |end| ends.get(&(Merge::Driver, end));
    assert!(
        ended(End::Exact) > ended(End::Conflict),
        "a driver that always gave up would pass too"
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Merge {
    Driver,
    /// As on a hosting site. `doctor --fix` follows each command.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum End {
    Exact,
    /// The driver or `doctor` said that it added an event, to make the journal agree with the map.
    Corrected,
    Conflict,
}

/// A release as it was published.
struct Published {
    notes: String,
    /// The versions that its branch had before it.
    earlier: Vec<String>,
}

/// A commit, and the marks of what its writes did: their events' ids, their findings' titles, and
/// the nodes and edges of the first commit that they deleted.
#[derive(Clone)]
struct Commit {
    id: String,
    marks: BTreeSet<String>,
}

struct History {
    seed: u64,
    merge: Merge,
    rng: Rng,
    repo: Repo,
    server: Server,
    /// What `main` should hold, by the plain meaning of each git command.
    expected: BTreeSet<String>,
    /// The first commit's nodes and edges, but for those that a write has added again.
    first: BTreeSet<String>,
    published: BTreeMap<String, Published>,
    writes: usize,
    end: End,
}

impl History {
    fn new(seed: u64, merge: Merge) -> Self {
        let repo = Repo::blank();
        repo.git(&["init", "-b", "main"]);
        assert_eq!(repo.run(&["init"]).0, 0);
        assert_eq!(repo.run(&["profile", "--surface", "web"]).0, 0);
        if merge == Merge::Text {
            remove_driver(&repo);
        }
        let (server, rng) = (repo.serve(), Rng::with_seed(seed));
        let (expected, first, published) = Default::default();
        Self {
            seed,
            merge,
            rng,
            repo,
            server,
            expected,
            first,
            published,
            writes: 0,
            end: End::Exact,
        }
    }

    fn play(mut self) -> End {
        let views = (0..10).map(|n| ("create_node", view(&format!("Start {n}"))));
        let edges = (0..5)
            .map(|n| ("add_edge", edge(format!("V-start-{n}"), format!("V-start-{}", n + 5))));
        let changes = views.chain(edges).map(|(tool, it)| json!({"tool": tool, "arguments": it}));
        self.server.call("apply_changes", json!({"changes": Vec::from_iter(changes)}));
        self.commit();
        self.first = self.things();
        self.expected = self.marks();
        self.repo.git(&["switch", "-c", "side"]);
        let side = self.commits();
        self.repo.git(&["switch", "main"]);
        let main = self.commits();
        self.expected.extend(main.iter().flat_map(|commit| commit.marks.clone()));

        if self.rng.bool() {
            let reverted = self.rng.choice(&main).unwrap();
            self.expected.retain(|mark| !reverted.marks.contains(mark));
            self.step(&[&["revert", "--no-edit", &reverted.id]]);
        }
        if self.end != End::Conflict && self.rng.u8(..3) == 0 {
            let stashed = self.write();
            self.repo.git(&["stash", "--include-untracked"]);
            let committed = self.commit();
            self.expected.extend(stashed.into_iter().chain(committed.marks));
            self.step(&[&["stash", "pop"]]);
        }
        if self.rng.bool() {
            let picked = self.rng.choice(&side).unwrap();
            self.expected.extend(picked.marks.clone());
            self.step(&[&["cherry-pick", &picked.id]]);
        }
        self.expected.extend(side.into_iter().flat_map(|commit| commit.marks));
        match self.rng.u8(..3) {
            0 => self.step(&[&["merge", "side"]]),
            1 => self.step(&[&["merge", "--squash", "side"]]),
            _ => self.step(&[&["switch", "side"], &["rebase", "main"]]),
        }
        self.end
    }

    /// Runs git, and checks the map that it leaves.
    fn step(&mut self, commands: &[&[&str]]) {
        if self.end == End::Conflict {
            return;
        }
        let (succeeded, said) =
            commands.iter().map(|it| self.repo.try_git(it)).collect::<Vec<_>>().pop().unwrap();
        let context = format!("seed {}, git {commands:?}:\n{said}", self.seed);
        if !succeeded {
            self.assert_honest_conflict(&context);
            self.end = End::Conflict;
            return self.assert_releases(&context);
        }
        let mut repairs = String::new();
        let verdict = self.server.attempt("validate_bundle", json!({})).unwrap_or_default();
        if self.merge == Merge::Text || verdict["valid"] != true {
            // The journal's driver can't see that a status event is about a node that was renamed.
            let is_allowed = || {
                each(&verdict["errors"], "rule") == ["journal-status-mismatch"]
                    && self.repo.read(Repo::JOURNAL).contains("renamed_to")
            };
            assert!(self.merge == Merge::Text || is_allowed(), "{context}{verdict}");
            let code;
            (code, repairs, _) = self.repo.run(&["doctor", "--fix"]);
            assert_eq!(code, 0, "{context}{repairs}");
            if self.merge == Merge::Text {
                remove_driver(&self.repo);
            }
        }
        self.assert_releases(&context);
        if repairs.contains("Recorded a conflict") {
            self.end = End::Conflict;
            return;
        }
        let (found, things) = (self.marks(), self.things());
        let (deleted, made): (BTreeSet<_>, _) =
            self.expected.iter().cloned().partition(|mark| mark.starts_with("deleted "));
        let back =
            things.intersection(&self.first).find(|it| deleted.contains(&format!("deleted {it}")));
        assert_eq!(back, None, "{context}it was deleted");
        let lost: Vec<_> = made.difference(&found).collect();
        assert!(lost.is_empty(), "{context}lost {lost:?}");
        let extra = found.difference(&made).count();
        // Git's union merge may keep a reverted event, and bring the neighbours of a picked one.
        let is_explained = extra <= said.matches("Added a ").count() || !repairs.is_empty();
        assert!(is_explained, "{context}{extra} too many");
        if extra > 0 {
            (self.expected, self.end) = (&found | &deleted, End::Corrected);
        }
        self.assert_findings(&context);
        self.repo.commit();
    }

    /// Published notes never change, and each shipment is either unreleased or in one stable
    /// release. Only releases that didn't know of each other can share one.
    fn assert_releases(&mut self, context: &str) {
        let mut holders = BTreeMap::<String, Vec<String>>::new();
        for event in self.repo.journal().iter().filter(|it| it["type"] == "deliverable.shipped") {
            holders.entry(event["title"].as_str().unwrap().to_owned()).or_default();
        }
        for version in self.versions() {
            assert_eq!(self.notes(&version), self.published[&version].notes, "{context}");
            let release = self.server.call("get_changelog", json!({"version": version}));
            for shipment in
                items(&release["deliverables"]).iter().filter(|_| !version.contains("rc"))
            {
                holders
                    .entry(shipment["title"].as_str().unwrap().to_owned())
                    .or_default()
                    .push(version.clone());
            }
        }
        let unreleased = self.server.call("get_changelog", json!({"unreleased": true}));
        for (title, versions) in holders {
            let waiting = items(&unreleased["deliverables"]).iter();
            let waiting = waiting.filter(|it| it["title"] == *title).count();
            assert_eq!(waiting, usize::from(versions.is_empty()), "{context}{title} {versions:?}");
            let mut earlier = versions.iter().flat_map(|it| &self.published[it].earlier);
            assert!(!earlier.any(|it| versions.contains(it)), "{context}{title} {versions:?}");
        }
    }

    fn versions(&mut self) -> Vec<String> {
        let releases = self.server.call("get_changelog", json!({}))["releases"].take();
        each(&releases, "version").into_iter().map(str::to_owned).collect()
    }

    fn notes(&mut self, version: &str) -> String {
        let asked = json!({"version": version, "format": "markdown"});
        self.server.call("get_changelog", asked)["markdown"].to_string()
    }

    /// A finding's `detail` is the title of its node, and its events have its own title.
    fn assert_findings(&mut self, context: &str) {
        let findings = self.server.call("kritik_findings", json!({}))["findings"].take();
        let (bundle, events) = (self.repo.bundle(), self.repo.journal());
        for finding in items(&findings) {
            let is_about = |event: &&Value| {
                [&event["title"], &event["resolved_by"]].contains(&&finding["title"])
            };
            for event in events.iter().filter(is_about) {
                assert_eq!(event["finding_id"], finding["id"], "{context}");
            }
            // If the rename was reverted or not picked, nothing says whose the new id was.
            let named = &finding["node_ids"][0];
            let is_recorded = events.iter().any(|event| event["renamed_to"] == *named);
            if named.to_string().contains("renamed") && !is_recorded {
                continue;
            }
            for node in items(&bundle["nodes"]).iter().filter(|it| it["title"] == finding["detail"])
            {
                let own = self.server.call("kritik_findings", json!({"node_id": node["id"]}));
                assert!(items(&own["findings"]).contains(finding), "{context}{finding} {node}");
            }
        }
    }

    /// The nodes and edges, by titles, which no rename changes.
    fn things(&self) -> BTreeSet<String> {
        let bundle = self.repo.bundle();
        let nodes = items(&bundle["nodes"]);
        let title = |id: &Value| nodes.iter().find(|it| it["id"] == *id).map(|it| &it["title"]);
        let edges = items(&bundle["edges"]).iter();
        let edges = edges.map(|it| json!([title(&it["source_id"]), title(&it["target_id"])]));
        nodes.iter().map(|it| it["title"].clone()).chain(edges).map(|it| it.to_string()).collect()
    }

    /// Git names the files, the journal is never among them, and no call takes them for a map.
    /// Afterwards the map can be read again.
    fn assert_honest_conflict(&mut self, context: &str) {
        let unmerged = self.repo.git(&["diff", "--name-only", "--diff-filter=U"]);
        // Git itself refuses to pop a stash over an audit's file that a commit has added since.
        assert!(
            !unmerged.is_empty() || context.contains("already exists, no checkout"),
            "{context}"
        );
        for file in unmerged.lines() {
            assert_ne!(file, Repo::JOURNAL, "{context}");
            let is_marked = self.repo.read(file).contains("<<<<<<< ");
            assert!(is_marked || context.contains("modify/delete"), "{context}");
            if is_marked {
                let refusal = self.server.refusal("kritik_findings", json!({}));
                assert!(refusal.to_string().contains("merge conflict"), "{context}{refusal}");
            }
        }
        match self.merge {
            Merge::Driver => drop(keep_both_and_mend(&self.repo)),
            Merge::Text => drop(self.repo.git(&["checkout", "HEAD", "--", Repo::BUNDLE])),
        }
    }

    fn marks(&mut self) -> BTreeSet<String> {
        let events = self.repo.journal();
        let mut marks: BTreeSet<String> = events.iter().map(|it| it["id"].to_string()).collect();
        assert_eq!(marks.len(), events.len(), "seed {}: an event is there twice", self.seed);
        let findings = self.server.call("kritik_findings", json!({}))["findings"].take();
        let ids: BTreeSet<&str> = each(&findings, "id").into_iter().collect();
        assert_eq!(
            ids.len(),
            items(&findings).len(),
            "seed {}: a finding's id is there twice",
            self.seed
        );
        for finding in items(&findings) {
            marks.insert(finding["title"].to_string());
            // A resolution names its finding, which shows that it reached the right one.
            if let Some(by) = finding.get("resolved_by") {
                assert_eq!(by, &finding["title"], "seed {}", self.seed);
            }
        }
        marks
    }

    fn commits(&mut self) -> Vec<Commit> {
        (0..self.rng.usize(1..=3)).map(|_| self.commit()).collect()
    }

    fn commit(&mut self) -> Commit {
        let marks = self.write();
        Commit { id: self.repo.commit(), marks }
    }

    /// Makes one or two random writes, and gives their marks.
    fn write(&mut self) -> BTreeSet<String> {
        let (before, things) = (self.marks(), self.things());
        for _ in 0..self.rng.usize(1..=2) {
            let (tool, arguments) = self.random_call();
            // A refusal, of an edge that exists for instance, is part of a team's life too.
            let _ = self.server.attempt(tool, arguments);
        }
        // Every commit has an event, so that git never finds one empty.
        let title = json!({"title": format!("Work {}", self.writes)});
        self.server.call(self.rng.choice(["propose_idea", "record_shipment"]).unwrap(), title);
        if self.rng.u8(..5) == 0 {
            self.release();
        }
        let now = self.things();
        self.first.retain(|it| things.contains(it) || !now.contains(it));
        let deleted = things.difference(&now).map(|it| format!("deleted {it}"));
        self.marks().difference(&before).cloned().chain(deleted).collect()
    }

    fn release(&mut self) {
        let version = format!("1.{}.0{}", self.writes, self.rng.choice(["", "", "-rc.1"]).unwrap());
        let (earlier, mut command) = (self.versions(), vec!["release", &version]);
        // Two releases of the whole product conflict over the project's version.
        if self.rng.bool() {
            command.extend(["--platform", "web"]);
        }
        assert_eq!(self.repo.run(&command).0, 0);
        let notes = self.notes(&version);
        self.published.insert(version, Published { notes, earlier });
    }

    fn random_call(&mut self) -> (&'static str, Value) {
        self.writes += 1;
        let (name, bundle) = (format!("Thing {}", self.writes), self.repo.bundle());
        let findings = self.server.call("kritik_findings", json!({}))["findings"].take();
        let rng = &mut self.rng;
        let mut any = |list: &Value| rng.choice(items(list)).cloned().unwrap_or_default();
        let [node, other] = [(); 2].map(|()| any(&bundle["nodes"]));
        let (title, node, other) = (&node["title"], &node["id"], &other["id"]);
        let (edge_id, finding) = (any(&bundle["edges"])["id"].take(), any(&findings));
        let criterion = rng.choice(CRITERIA);
        match rng.u8(..18) {
            0 | 1 => ("create_node", view(&name)),
            2 | 3 => {
                let status = rng.choice(["idea", "development", "live"]);
                ("update_node", json!({"node_id": node, "patch": {"status": status}}))
            }
            4 => {
                let reference = json!({"id": name, "type": "url", "url": "https://example.com"});
                ("update_node", json!({"node_id": node, "add": {"refs": [reference]}}))
            }
            5 => ("add_edge", edge(node.clone(), other.clone())),
            6 => ("remove_edge", json!({"edge_id": edge_id})),
            12 => ("delete_node", json!({"node_id": node})),
            13..=15 => (
                "rename_node",
                json!({"node_id": node, "new_id": format!("V-renamed-{}", self.writes)}),
            ),
            16 => ("rename_node", json!({"node_id": node, "new_id": other, "merge": true})),
            17 => ("record_shipment", json!({"title": name, "node_ids": [node]})),
            7 => ("file_request", json!({"title": name, "node_id": node})),
            8 if finding.is_object() => (
                "kritik_resolve_finding",
                json!({"finding_id": finding["id"], "resolved_by": finding["title"]}),
            ),
            8..=10 => (
                "kritik_open_finding",
                json!({"criterion_id": criterion, "surface": "web", "title": name, "evidence": name,
                    "impact": 2, "likelihood": 2, "cost": "S", "audit_id": "first", "node_ids": [node], "detail": title}),
            ),
            _ => (
                "kritik_score",
                json!({"criterion_id": criterion, "surface": "web", "level": rng.u8(..5), "evidence": name, "audit_id": "first"}),
            ),
        }
    }
}

fn edge(source: impl Into<Value>, target: impl Into<Value>) -> Value {
    json!({"source_id": source.into(), "target_id": target.into(), "edge_type": "composes"})
}

fn view(title: &str) -> Value {
    json!({"species": "view", "title": title, "platforms": ["web"]})
}
