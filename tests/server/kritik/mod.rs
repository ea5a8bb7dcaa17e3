//! The quality tools on a repository, and the two commands for people.

mod commands;
mod comparing;
mod files;
mod findings;
mod grading;
mod rubric;

use serde_json::{Value, json};

use crate::support::{Repo, Server};

/// A new map whose profile has the surfaces `web` and `api`.
fn unaudited() -> Repo {
    let repo = Repo::blank();
    assert_eq!(repo.run(&["init"]).0, 0);
    put(&repo, "profile.json", json!({"surfaces": [{"id": "web"}, {"id": "api"}]}));
    repo
}

fn put(repo: &Repo, name: &str, json: Value) {
    repo.write(&format!("docs/quality/{name}"), json.to_string());
}

fn stored(repo: &Repo, name: &str) -> Value {
    repo.read(&format!("docs/quality/{name}")).parse().unwrap()
}

fn with(mut arguments: Value, more: Value) -> Value {
    arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    arguments
}

/// Arguments for `kritik_score`, with some replaced.
fn level(more: Value) -> Value {
    with(
        json!({"criterion_id": "SEC-01", "surface": "web", "level": 4, "evidence": "a.rs:1"}),
        more,
    )
}

/// Arguments for `kritik_open_finding`, with some replaced.
fn defect(more: Value) -> Value {
    let usual = json!({"criterion_id": "SEC-01", "surface": "web", "title": "A defect", "evidence": "a.rs:2",
                       "impact": 3, "likelihood": 3, "cost": "M"});
    with(usual, more)
}

#[track_caller]
fn score(server: &mut Server, more: Value) -> Value {
    server.call("kritik_score", level(more))
}

#[track_caller]
fn open(server: &mut Server, more: Value) -> Value {
    server.call("kritik_open_finding", defect(more))
}
