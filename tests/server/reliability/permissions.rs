//! Modes, owners, and checkouts that can't be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use super::{FINDINGS, commit_all, finding, view};
use crate::support::{Repo, Server, assert_says, isolated};

const NOBODY: u32 = 65534;
pub const WRITTEN: [&str; 3] = [Repo::BUNDLE, Repo::JOURNAL, FINDINGS];

fn is_root(repo: &Repo) -> bool {
    repo.path("").metadata().unwrap().uid() == 0
}

fn chmod(repo: &Repo, mode: &str, name: &str) {
    assert!(
        Command::new("chmod").args(["-R", mode]).arg(repo.path(name)).status().unwrap().success()
    );
}

/// Permissions don't bind root, so under root the server runs as nobody, from a copy in its reach.
fn serve_unprivileged(repo: &Repo) -> Server {
    if !is_root(repo) {
        return repo.serve();
    }
    let folder = Repo::blank();
    let copy = folder.path("arkaik-mcp");
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_arkaik-mcp")).arg(&copy).status();
    assert!(copied.unwrap().success());
    chmod(&folder, "a+rX", "");
    let mut command = isolated(copy.to_str().unwrap());
    Server::start(command.current_dir(repo.path("")).uid(NOBODY).gid(NOBODY))
}

pub fn write_everything(repo: &Repo) {
    let mut server = repo.serve();
    server.call("create_node", view("Fresh"));
    server.call("kritik_open_finding", finding("Fresh"));
    server.assert_valid();
}

#[test]
fn a_read_only_checkout_is_read_and_a_write_is_refused_clearly() {
    let repo = Repo::example();
    let before = repo.files();
    chmod(&repo, "a=rX", "");
    let mut server = serve_unprivileged(&repo);

    server.assert_valid();
    server.call("kritik_findings", json!({}));
    let refusal = server.refusal("create_node", view("Fresh"));

    chmod(&repo, "u+w", "");
    assert_says(&refusal, &["Can't write", "Nothing was written", "permissions"]);
    assert!(repo.files() == before);
}

#[test]
fn one_read_only_file_refuses_the_whole_write() {
    let cases = [
        (Repo::BUNDLE, "create_node", view("Fresh")),
        (Repo::JOURNAL, "create_node", view("Fresh")),
        (FINDINGS, "kritik_open_finding", finding("Fresh")),
    ];
    let repo = Repo::example();
    let before = repo.files();
    chmod(&repo, "a+rwX", "");
    let mut server = serve_unprivileged(&repo);
    for (name, tool, arguments) in cases {
        chmod(&repo, "a-w", name);
        assert_says(&server.refusal(tool, arguments.clone()), &[name, "Nothing was written"]);
        assert!(repo.files() == before, "{name}");
        chmod(&repo, "a+w", name);
    }
    server.call("create_node", view("Fresh"));
}

#[test]
fn a_read_only_checkout_with_half_a_write_in_it_reads_as_before_or_after() {
    use super::{embedded, faults::call_with};
    for (repo, step, went_in) in [(Repo::example(), "rename", 0), (embedded(), "rename-next", 1)] {
        call_with(&repo, &format!("{step}=abort"), "kritik_open_finding", finding("Leak"));
        let before = repo.files();
        chmod(&repo, "a=rX", "");
        let mut server = serve_unprivileged(&repo);

        let findings = server.call("kritik_findings", json!({})).to_string();
        let history = server.call("get_history", json!({"limit": 3})).to_string();
        let refusal = server.refusal("create_node", view("Fresh"));

        chmod(&repo, "u+w", "");
        let seen = [findings, history].map(|text| text.matches(r#""title":"Leak""#).count());
        assert_eq!(seen, [went_in; 2], "{step}");
        assert_says(&refusal, &["interrupted write", "permissions"]);
        assert!(repo.files() == before);
    }
}

#[test]
fn modes_and_owners_survive() {
    let repo = Repo::example();
    for (name, mode) in WRITTEN.into_iter().zip([0o640, 0o600, 0o775]) {
        fs::set_permissions(repo.path(name), Permissions::from_mode(mode)).unwrap();
        if is_root(&repo) {
            std::os::unix::fs::chown(repo.path(name), Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }
    let about =
        |name| repo.path(name).metadata().map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
    let before = WRITTEN.map(about);
    write_everything(&repo);
    assert_eq!(WRITTEN.map(about), before);
}

#[test]
fn git_status_shows_only_the_maps_own_files() {
    let repo = Repo::example();
    commit_all(&repo);
    write_everything(&repo);
    let status = repo.git(&["status", "--porcelain", "--ignored"]);
    assert_eq!(status, WRITTEN.map(|name| format!(" M {name}")).join("\n"));
}
