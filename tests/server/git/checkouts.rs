//! Worktrees and submodules: which checkout a write goes to.

use serde_json::{Value, json};

use crate::reliability::view;
use crate::support::{Repo, Server, assert_says};

#[test]
fn a_worktree_without_a_map_never_writes_to_anothers() {
    let repo = Repo::tracked();
    repo.git(&["worktree", "add", "trees/old"]);
    repo.git(&["-C", "trees/old", "rm", "-r", "docs"]);
    let before = repo.read(Repo::BUNDLE);
    let mut command = repo.command(&[]);
    command.current_dir(repo.path("trees/old")).env("CLAUDE_PROJECT_DIR", repo.path(""));

    let refusal = Server::start(&mut command).refusal("create_node", view("Fresh"));

    assert_says(&refusal, &["There is no map at", "old"]);
    assert_eq!(repo.read(Repo::BUNDLE), before);
}

#[test]
fn each_write_names_its_bundle_once_there_are_several_worktrees() {
    let repo = Repo::tracked();
    let mut server = repo.serve();
    assert_eq!(server.call("create_node", view("One"))["bundle"], Value::Null);

    repo.git(&["worktree", "add", "trees/other"]);
    let mut other = Server::start(repo.command(&[]).current_dir(repo.path("trees/other")));

    for (server, folder) in [(&mut server, ""), (&mut other, "trees/other")] {
        let named = server.call("propose_idea", json!({"title": "Two"}))["bundle"].take();
        let expected = repo.path(folder).join(Repo::BUNDLE).canonicalize().unwrap();
        assert_eq!(std::fs::canonicalize(named.as_str().unwrap()).unwrap(), expected);
    }
}

#[test]
fn the_search_goes_on_from_a_submodule_but_not_from_a_repository_that_only_lies_inside() {
    let repo = Repo::tracked();
    let library = Repo::blank();
    library.write("src/a.ts", "");
    library.git(&["init"]);
    library.commit();
    let source = library.path("").display().to_string();
    repo.git(&["submodule", "add", &source, "libs/shared ui"]);
    repo.git(&["clone", &source, "libs/stranger"]);
    let from = |folder: &str| {
        Server::start(repo.command(&[]).current_dir(repo.path(folder)))
            .attempt("get_overview", json!({}))
    };

    assert_eq!(from("libs/shared ui/src").unwrap()["project"]["title"], "Spoke");
    assert_says(&from("libs/stranger/src").unwrap_err(), &["There is no map"]);
}
