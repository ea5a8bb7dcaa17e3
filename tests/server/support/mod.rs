//! What the tests share: a repository in a temporary folder, and a server on it.

mod git;
pub mod maps;
pub mod page;
mod repo;
mod results;
mod server;

use std::process::Command;

pub use repo::Repo;
use serde_json::Value;
pub use server::Server;

/// The binary, cut off from whatever the environment says about maps, proxies and git.
pub fn binary() -> Command {
    isolated(env!("CARGO_BIN_EXE_arkaik-mcp"))
}

pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if ["ARKAIK_", "CLAUDE_", "GIT_"].iter().any(|p| upper.starts_with(p))
            || upper.ends_with("_PROXY")
        {
            command.env_remove(name);
        }
    }
    let nothing = if cfg!(windows) { "NUL" } else { "/dev/null" };
    // Outside git, the cache of the code would else pile up in the home folder.
    for cache in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
        command.env(cache, env!("CARGO_TARGET_TMPDIR"));
    }
    command.env("GIT_CONFIG_GLOBAL", nothing).env("GIT_CONFIG_NOSYSTEM", "1");
    command
}

/// One string field of each item of a list.
#[track_caller]
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    let items = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    items
        .iter()
        .map(|item| item[key].as_str().unwrap_or_else(|| panic!("no {key} in {item}")))
        .collect()
}

/// Asserts that a refusal's message has each of these parts.
#[track_caller]
pub fn assert_says(refusal: &Value, parts: &[&str]) {
    let message = refusal["message"].as_str().unwrap_or_else(|| panic!("no message in {refusal}"));
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

#[track_caller]
pub fn assert_has(said: &str, part: &str) {
    assert!(said.contains(part), "{part:?} is not in {said:?}");
}

/// The server answers a panic with a refusal, which no test may take for an ordinary one.
#[track_caller]
fn assert_no_panic(said: &str) {
    let panicked = said.contains("a fault in arkaik-mcp") || said.contains("panicked at");
    assert!(!panicked, "the program panicked: {said}");
}
