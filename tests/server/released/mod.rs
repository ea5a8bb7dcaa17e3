//! The two promises of a release: what it stored still opens, and what it offered still works.
//! `fixtures/released/README.md` says where the evidence comes from.

mod api;
mod linked_and_released;
mod offered;
mod stored;

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Repo;

const VERSIONS: [&str; 2] = ["0.1", "0.2"];

/// A copy of the repository that a version wrote.
fn map_of(version: &str) -> Repo {
    Repo::copy_of(&format!("fixtures/released/{version}/map"))
}

/// The text of a file below `fixtures/released`.
pub fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/released");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The values of a fixture that has one on each line.
pub fn fixture_lines(name: &str) -> Vec<Value> {
    let values: Vec<Value> = fixture(name).lines().map(|line| line.parse().unwrap()).collect();
    assert!(!values.is_empty(), "{name} is empty");
    values
}
