//! The repo store's promises, which `docs/reliability.md` states.

mod crashes;
mod faults;
#[cfg(windows)]
mod held_open;
mod limits;
mod long_run;
mod outside_edits;
mod parallel;
#[cfg(unix)]
mod permissions;
mod properties;
mod saved_files;
#[cfg(unix)]
mod symlinks;

use std::fs;

use serde_json::{Value, json};

use crate::support::Repo;

pub const ARCHIVE: &str = "docs/arkaik/journal/archive-1.0.jsonl";
const FINDINGS: &str = "docs/quality/audits/2026-06/findings.json";
const STAGING: &str = "docs/arkaik/.bundle.json.write";

/// The example, with its journal inside the bundle.
pub fn embedded() -> Repo {
    let repo = Repo::example();
    repo.edit(|bundle| bundle["journal"] = repo.journal().into());
    fs::remove_file(repo.path(Repo::JOURNAL)).unwrap();
    repo
}

/// The example, with its first ten events in an archive.
pub fn archived() -> Repo {
    let repo = Repo::example();
    let journal = repo.read(Repo::JOURNAL);
    let lines: Vec<&str> = journal.split_inclusive('\n').collect();
    repo.write(ARCHIVE, lines[..10].concat());
    repo.write(Repo::JOURNAL, lines[10..].concat());
    repo
}

pub fn append(repo: &Repo, name: &str, bytes: impl AsRef<[u8]>) {
    repo.write(name, [&fs::read(repo.path(name)).unwrap_or_default(), bytes.as_ref()].concat());
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

pub fn view(title: &str) -> Value {
    json!({"species": "view", "title": title, "platforms": ["web"]})
}

fn finding(title: &str) -> Value {
    json!({"criterion_id": "SEC-08", "surface": "api", "title": title, "evidence": "api/x.ts:1",
        "impact": 2, "likelihood": 2, "cost": "S"})
}

fn commit_all(repo: &Repo) {
    repo.git(&["init"]);
    repo.commit();
}
