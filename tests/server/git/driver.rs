//! The merge driver's set-up in a clone.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use super::keeping_both;
use crate::reliability::view;
use crate::support::{Repo, assert_has};

const KEY: &str = "merge.arkaik.driver";
const OLDER: &str = "if command -v 'arkaik-mcp' >/dev/null; then 'arkaik-mcp' merge %O %A %B; else git merge-file %A %O %B; fi";

fn create(title: &'static str) -> impl FnOnce(&Repo) {
    move |repo| drop(repo.serve().call("create_node", view(title)))
}

#[test]
fn another_program_of_our_name_never_gets_to_drop_a_branchs_work() {
    for is_ours_installed in [true, false] {
        let repo = Repo::tracked();
        if !is_ours_installed {
            let own = fs::canonicalize(env!("CARGO_BIN_EXE_arkaik-mcp")).unwrap();
            let moved =
                repo.git(&["config", KEY]).replace(own.to_str().unwrap(), "/gone/arkaik-mcp");
            repo.git(&["config", KEY, &moved]);
        }
        repo.diverge(create("Inbox"), create("Invite"));
        let other = Repo::blank();
        other.write("arkaik-mcp", "#!/bin/sh\ncat >/dev/null\n");
        fs::set_permissions(other.path("arkaik-mcp"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", other.path("").display(), std::env::var("PATH").unwrap());

        let merge = repo.git_command(&["merge", "side"]).env("PATH", path).output().unwrap();

        // Git's text merge finds a conflict in two neighbouring nodes, and ours does not.
        assert_eq!(merge.status.success(), is_ours_installed);
        for file in [Repo::BUNDLE, Repo::JOURNAL] {
            assert!(
                ["V-inbox", "V-invite"].iter().all(|id| repo.read(file).contains(id)),
                "{file}"
            );
        }
        assert!(!repo.read(Repo::JOURNAL).contains("<<<<<<<"));
    }
}

#[test]
fn doctor_replaces_an_older_command_and_leaves_the_committed_attributes_alone() {
    let repo = Repo::tracked();
    let current = repo.git(&["config", KEY]);
    repo.git(&["config", KEY, OLDER]);
    fs::remove_file(repo.path(".git/info/attributes")).unwrap();

    assert_has(&repo.run(&["doctor"]).1, "lacks the current merge driver");
    repo.run(&["doctor", "--fix"]);

    assert_eq!(repo.git(&["config", KEY]), current);
    assert_eq!(repo.git(&["status", "--porcelain"]), "");
    let committed = "bundle.json merge=arkaik\njournal.jsonl merge=union\njournal/archive-*.jsonl merge=union\n";
    assert_eq!(repo.read("docs/arkaik/.gitattributes"), committed);
    for file in
        [Repo::JOURNAL, "docs/arkaik/journal/archive-1.jsonl", "docs/quality/audits/x/scores.json"]
    {
        assert!(repo.git(&["check-attr", "merge", file]).ends_with(": arkaik"), "{file}");
    }
}

#[test]
fn only_the_first_write_in_a_clone_without_the_driver_says_so() {
    let repo = Repo::tracked();
    assert_eq!(repo.serve().call("create_node", view("One"))["note"], Value::Null);
    repo.git(&["config", "--unset", KEY]);
    let mut server = repo.serve();

    assert_eq!(server.call("kritik_matrix", json!({}))["note"], Value::Null);
    assert_has(
        server.call("create_node", view("Two"))["note"].as_str().unwrap(),
        "arkaik-mcp doctor --fix",
    );
    assert_eq!(server.call("create_node", view("Three"))["note"], Value::Null);
}

#[test]
fn gits_own_words_reach_the_user() {
    let repo = Repo::tracked();
    repo.git(&["config", "--unset", KEY]);
    repo.write(".git/config.lock", "");
    let (code, said, _) = repo.run(&["doctor", "--fix"]);
    assert_eq!(code, 1);
    assert_has(&said, "could not lock config file");

    let distrusted =
        repo.command(&["doctor"]).env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").output().unwrap();
    assert_has(&String::from_utf8(distrusted.stdout).unwrap(), "dubious ownership");
}

#[test]
fn a_bundle_that_is_a_symlink_is_merged_where_it_really_is() {
    let (repo, real) = (Repo::example(), "product [1]/the map.json");
    repo.write(real, repo.read(Repo::BUNDLE));
    fs::remove_file(repo.path(Repo::BUNDLE)).unwrap();
    symlink(format!("../../{real}"), repo.path(Repo::BUNDLE)).unwrap();
    repo.git(&["init", "-b", "main"]);
    repo.run(&["doctor", "--fix"]);
    repo.commit();
    repo.diverge(create("iOS 设置"), create("iOS 登录"));

    let (is_clean, said) = repo.try_git(&["merge", "side"]);

    assert!(!is_clean);
    assert_has(&said, "each side added a different one");
    assert_has(&repo.run(&["validate"]).2, "unresolved git merge conflict");
    repo.write(real, keeping_both(&repo.read(real)));
    assert_eq!(repo.run(&["doctor", "--fix"]).0, 0);
    assert!(repo.path(Repo::BUNDLE).is_symlink() && repo.read(real).contains("V-ios-2"));
}

#[test]
fn doctor_advises_a_prettierignore_until_there_is_one() {
    let repo = Repo::tracked();
    assert!(!repo.run(&["doctor"]).1.contains("Prettier"));
    repo.write("package.json", r#"{"devDependencies": {"prettier": "3"}}"#);
    assert_has(
        &repo.run(&["doctor"]).1,
        "Add the line `docs/arkaik/bundle.json` to .prettierignore",
    );
    repo.write(".prettierignore", "docs/arkaik/\n");
    assert!(!repo.run(&["doctor"]).1.contains("Prettier"));
}
