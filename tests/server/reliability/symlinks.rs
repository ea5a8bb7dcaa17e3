//! Symlinks work within a repository, and none is followed out of it.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::json;

use super::permissions::{WRITTEN, write_everything};
use super::{ARCHIVE, FINDINGS, STAGING, append, archived, commit_all, view};
use crate::support::{Repo, assert_has, assert_says};

const SET_ASIDE: &str = "docs/arkaik/journal/unreadable.txt";
const FIX: &[&str] = &["doctor", "--fix"];

fn link(repo: &Repo, name: &str, target: impl AsRef<Path>) {
    fs::create_dir_all(repo.path(name).parent().unwrap()).unwrap();
    symlink(target, repo.path(name)).unwrap();
}

#[track_caller]
fn assert_refused(repo: &Repo, name: &str, command: &[&str]) {
    let (code, said, complaint) = repo.run(command);
    let said = said + &complaint;
    assert!(code != 0 && said.contains(&format!("{name} is a symlink")), "{command:?}: {said}");
}

#[test]
fn a_link_out_of_the_repository_is_refused_by_name_whether_or_not_its_target_exists() {
    let cases: [(&str, &[&str]); 17] = [
        (Repo::BUNDLE, &["validate"]),
        (Repo::BUNDLE, &["validate", "--bundle", Repo::BUNDLE]),
        (Repo::JOURNAL, FIX),
        (ARCHIVE, FIX),
        (SET_ASIDE, FIX),
        ("docs/arkaik/journal", FIX),
        ("docs/arkaik", FIX),
        ("docs", &["init"]),
        ("docs/arkaik/.gitattributes", FIX),
        ("docs/quality", &["call", "kritik_findings"]),
        (FINDINGS, &["call", "kritik_findings"]),
        ("docs/arkaik/arkaik.json", &["call", "list_nodes"]),
        ("arkaik-report.html", &["report"]),
        ("packed.json", &["pack", "-o", "packed.json"]),
        ("out", &["pack", "-o", "out/new/packed.json"]),
        (".mcp.json", &["setup", "claude"]),
        (".claude", &["setup", "claude"]),
    ];
    for (name, command) in cases {
        let (repo, outside) = (archived(), Repo::blank());
        repo.git(&["init"]);
        if command == FIX {
            append(&repo, Repo::JOURNAL, "not json\n");
        }
        if repo.path(name).exists() {
            fs::rename(repo.path(name), outside.path("theirs")).unwrap();
        } else {
            outside.write("theirs", "{}");
        }
        let before = outside.files();
        for target in ["theirs", "missing"] {
            link(&repo, name, outside.path(target));
            assert_refused(&repo, name, command);
            assert!(outside.files() == before && !outside.path("missing").exists(), "{name}");
            fs::remove_file(repo.path(name)).unwrap();
        }
    }
}

#[test]
fn a_chain_of_links_is_judged_by_its_end_and_git_s_own_folder_is_outside() {
    let repo = Repo::example();
    commit_all(&repo);
    append(&repo, Repo::JOURNAL, "not json\n");
    let settings = repo.read(".git/config");
    link(&repo, "root", ".");
    link(&repo, "loop", "loop");

    for target in [".git/config", "root/.git/config", "root/../beside", "missing/../../beside"] {
        link(&repo, SET_ASIDE, Path::new("../../..").join(target));
        assert_refused(&repo, SET_ASIDE, &["call", "apply_changes", r#"{"repair": true}"#]);
        fs::remove_file(repo.path(SET_ASIDE)).unwrap();
    }

    assert_eq!(repo.read(".git/config"), settings);
    assert_has(&repo.run(&["pack", "-o", "loop"]).2, "loop of symlinks");
}

#[test]
fn a_copy_without_git_is_a_repository_too_and_its_refused_findings_are_not_taken_for_none() {
    let (repo, outside) = (Repo::example(), Repo::blank());
    fs::rename(repo.path("docs/quality"), outside.path("quality")).unwrap();
    link(&repo, "docs/quality", outside.path("quality"));

    let refusal =
        repo.serve().refusal("rename_node", json!({"node_id": "V-home", "new_id": "V-start"}));

    assert_says(&refusal, &["findings may name this node", "docs/quality is a symlink"]);
}

#[test]
fn a_place_outside_works_when_the_user_names_it_also_through_a_link_of_their_own() {
    let (repo, outside, home) = (Repo::blank(), Repo::example(), Repo::blank());
    repo.git(&["init"]);
    home.git(&["init"]);
    link(&home, "maps", outside.path(""));
    let bundle = home.path("maps").join(Repo::BUNDLE);
    let call = |tool: &str, arguments: serde_json::Value| {
        let mut command = repo.command(&["call", tool, &arguments.to_string()]);
        command.env("HOME", home.path(""));
        command
    };

    let by_flag = call("create_node", view("First")).arg("--bundle").arg(&bundle).output();
    let by_variable = call("kritik_open_finding", super::finding("Second"))
        .env("ARKAIK_BUNDLE", &bundle)
        .env("ARKAIK_QUALITY_ROOT", home.path("maps"))
        .output();

    assert!(outside.read(Repo::BUNDLE).contains("V-first"), "{by_flag:?}");
    assert!(outside.read(FINDINGS).contains("Second"), "{by_variable:?}");
}

#[test]
fn an_intent_that_came_with_a_clone_touches_only_the_maps_own_files() {
    // This is the digest of no bytes.
    const EMPTY: &str = "99aa06d3014798d86001c324468d497f";
    for name in ["profile.json", "../../script.sh", "script.sh", "audits/linked/scores.json"] {
        let (repo, outside) = (Repo::example(), Repo::blank());
        link(&repo, "docs/quality/audits/linked", outside.path(""));
        fs::remove_file(repo.path("docs/quality/profile.json")).unwrap();
        let target = repo.path("docs/quality").join(name);
        let staged = format!(".bundle.json.write/{}.next", target.file_name().unwrap().display());
        repo.write(target.with_file_name(staged).to_str().unwrap(), "");
        repo.write("docs/quality/library.json", "");
        let replaced = |name| json!({"place": {"quality": name}, "after": EMPTY, "new_folders": 9});
        let intent = json!({"replacements": [replaced("library.json"), replaced(name)]});
        repo.write(&format!("{STAGING}/intent.json"), intent.to_string());
        let before = outside.files();

        repo.serve().call("list_nodes", json!({}));

        assert_eq!(target.exists(), name == "profile.json", "{name}");
        assert!(outside.files() == before && !repo.path(STAGING).exists(), "{name}");
    }
}

#[test]
fn symlinks_within_the_repository_stay_symlinks_and_their_targets_are_written() {
    let repo = Repo::example();
    for name in WRITTEN {
        repo.write(&format!("real/{name}"), repo.read(name));
        fs::remove_file(repo.path(name)).unwrap();
        symlink(repo.path("real").join(name), repo.path(name)).unwrap();
    }
    let count = repo.files().len();
    write_everything(&repo);
    for name in WRITTEN {
        assert!(repo.path(name).is_symlink() && repo.read(name).contains("Fresh"), "{name}");
    }
    assert_eq!(repo.files().len(), count);
}

#[test]
fn a_symlinked_bundle_uses_the_journal_beside_its_target() {
    let repo = Repo::example();
    fs::rename(repo.path("docs/arkaik"), repo.path("real")).unwrap();
    fs::create_dir(repo.path("docs/arkaik")).unwrap();
    symlink("../../real/bundle.json", repo.path(Repo::BUNDLE)).unwrap();
    repo.serve().call("create_node", view("Fresh"));
    assert!(
        !repo.path(Repo::JOURNAL).exists() && repo.read("real/journal.jsonl").contains("Fresh")
    );
}

#[test]
fn a_journal_that_links_to_nothing_is_not_created_through_the_link() {
    let repo = Repo::example();
    fs::remove_file(repo.path(Repo::JOURNAL)).unwrap();
    symlink("gone", repo.path(Repo::JOURNAL)).unwrap();
    let refusal = repo.serve().refusal("create_node", view("Fresh"));
    assert_says(&refusal, &["journal.jsonl is a symlink", "Nothing was written"]);
    assert!(!repo.path(Repo::JOURNAL).exists());
}

#[test]
fn symlinks_that_a_clone_brought_under_the_staging_names_are_never_followed() {
    let beside_findings = "docs/quality/audits/2026-06/.bundle.json.write";
    let links = [
        (STAGING.to_owned(), ""),
        (beside_findings.to_owned(), ""),
        (format!("{STAGING}/intent.json"), "intent.json"),
        (format!("{STAGING}/bundle.json.next"), "intent.json"),
        (format!("{beside_findings}/findings.json.next"), "intent.json"),
        (format!("{beside_findings}/.gitignore"), "absent"),
    ];
    for (link, target) in links {
        let (repo, elsewhere) = (Repo::example(), Repo::blank());
        elsewhere.write("intent.json", "mine");
        elsewhere.write("findings.json.next", "mine");
        let (before, names) = (elsewhere.files(), Vec::from_iter(repo.files().into_keys()));
        fs::create_dir_all(repo.path(&link).parent().unwrap()).unwrap();
        symlink(elsewhere.path(target), repo.path(&link)).unwrap();

        write_everything(&repo);

        assert_eq!(elsewhere.files(), before, "{link}");
        assert_eq!(Vec::from_iter(repo.files().into_keys()), names, "{link}");
        assert!(!repo.path(FINDINGS).is_symlink() && !repo.path(Repo::BUNDLE).is_symlink());
    }
}
