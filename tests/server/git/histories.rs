//! Random histories under real git. Each ends in a valid map with exactly the right events and
//! findings, or in an honest conflict. `docs/merging.md` says how to run more of them.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::maps::items;
use crate::support::{Repo, Server, each};

const CRITERIA: [&str; 2] = ["SEC-01", "TST-01"];

#[test]
fn random_histories_end_valid_with_the_right_events_or_in_an_honest_conflict() {
    let count = std::env::var("HISTORIES").map_or(24, |count| count.parse().unwrap());
    let ends: Vec<End> = (0..count).map(|seed| History::new(seed).play()).collect();
    let ended = |end: End| ends.iter().filter(|it| **it == end).count();
    let [exact, corrected, conflicts] = [End::Exact, End::Corrected, End::Conflict].map(ended);
    println!(
        "{count} histories: {exact} exact, {corrected} with a corrective event, {conflicts} in conflict"
    );
    assert!(exact + corrected > conflicts, "a driver that always gave up would pass too");
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum End {
    Exact,
    /// The driver said that it added an event, to make the journal agree with the merged map.
    Corrected,
    Conflict,
}

/// A commit, and the marks of what its writes made: their events' ids and their findings' titles.
#[derive(Clone)]
struct Commit {
    id: String,
    marks: BTreeSet<String>,
}

struct History {
    seed: u64,
    rng: Rng,
    repo: Repo,
    server: Server,
    /// What `main` should hold, by the plain meaning of each git command.
    expected: BTreeSet<String>,
    writes: usize,
    end: End,
}

impl History {
    fn new(seed: u64) -> Self {
        let repo = Repo::blank();
        repo.git(&["init", "-b", "main"]);
        assert_eq!(repo.run(&["init"]).0, 0);
        assert_eq!(repo.run(&["profile", "--surface", "web"]).0, 0);
        let (server, rng) = (repo.serve(), Rng::with_seed(seed));
        Self { seed, rng, repo, server, expected: BTreeSet::new(), writes: 0, end: End::Exact }
    }

    fn play(mut self) -> End {
        for n in 0..12 {
            self.server.call("create_node", view(&format!("Start {n}")));
        }
        self.commit();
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
            return;
        }
        let verdict = self.server.call("validate_bundle", json!({}));
        assert_eq!(verdict["valid"], true, "{context}{verdict}");
        let found = self.marks();
        let lost: Vec<_> = self.expected.difference(&found).collect();
        assert!(lost.is_empty(), "{context}lost {lost:?}");
        let extra = found.difference(&self.expected).count();
        assert!(extra <= said.matches("Added a ").count(), "{context}{extra} too many");
        if extra > 0 {
            (self.expected, self.end) = (found, End::Corrected);
        }
        self.repo.commit();
    }

    /// Git names the files, the journal is never among them, and no call takes them for a map.
    fn assert_honest_conflict(&mut self, context: &str) {
        let unmerged = self.repo.git(&["diff", "--name-only", "--diff-filter=U"]);
        // Git itself refuses to pop a stash over an audit's file that a commit has added since.
        assert!(
            !unmerged.is_empty() || context.contains("already exists, no checkout"),
            "{context}"
        );
        for file in unmerged.lines() {
            assert_ne!(file, Repo::JOURNAL, "{context}");
            let is_marked = self.repo.read(file).contains("<<<<<<< ours");
            assert!(is_marked || context.contains("modify/delete"), "{context}");
            if is_marked {
                let refusal = self.server.refusal("kritik_findings", json!({}));
                assert!(refusal.to_string().contains("merge conflict"), "{context}{refusal}");
            }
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
        let before = self.marks();
        for _ in 0..self.rng.usize(1..=2) {
            let (tool, arguments) = self.random_call();
            // A refusal, of an edge that exists for instance, is part of a team's life too.
            let _ = self.server.attempt(tool, arguments);
        }
        // Every commit has an event, so that git never finds one empty.
        self.server.call("propose_idea", json!({"title": format!("Idea {}", self.writes)}));
        self.marks().difference(&before).cloned().collect()
    }

    fn random_call(&mut self) -> (&'static str, Value) {
        self.writes += 1;
        let (name, bundle) = (format!("Thing {}", self.writes), self.repo.bundle());
        let findings = self.server.call("kritik_findings", json!({}))["findings"].take();
        let rng = &mut self.rng;
        let mut any = |list: &Value| rng.choice(items(list)).cloned().unwrap_or_default();
        let [node, other] = [(); 2].map(|()| any(&bundle["nodes"])["id"].take());
        let (edge, finding) = (any(&bundle["edges"])["id"].take(), any(&findings));
        let criterion = rng.choice(CRITERIA);
        match rng.u8(..12) {
            0 | 1 => ("create_node", view(&name)),
            2 | 3 => {
                let status = rng.choice(["idea", "development", "live"]);
                ("update_node", json!({"node_id": node, "patch": {"status": status}}))
            }
            4 => {
                let reference = json!({"id": name, "type": "url", "url": "https://example.com"});
                ("update_node", json!({"node_id": node, "add": {"refs": [reference]}}))
            }
            5 => (
                "add_edge",
                json!({"source_id": node, "target_id": other, "edge_type": "composes"}),
            ),
            6 if edge.is_string() => ("remove_edge", json!({"edge_id": edge})),
            6 => ("delete_node", json!({"node_id": node})),
            7 => ("file_request", json!({"title": name, "node_id": node})),
            8 if finding.is_object() => (
                "kritik_resolve_finding",
                json!({"finding_id": finding["id"], "resolved_by": finding["title"]}),
            ),
            8..=10 => (
                "kritik_open_finding",
                json!({"criterion_id": criterion, "surface": "web", "title": name, "evidence": "a.ts:1",
                    "impact": 2, "likelihood": 2, "cost": "S", "audit_id": "first"}),
            ),
            _ => (
                "kritik_score",
                json!({"criterion_id": criterion, "surface": "web", "level": rng.u8(..5), "evidence": name, "audit_id": "first"}),
            ),
        }
    }
}

fn view(title: &str) -> Value {
    json!({"species": "view", "title": title, "platforms": ["web"]})
}
