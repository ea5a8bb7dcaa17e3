//! Which repo bundle a server reads.

use serde_json::json;

use crate::support::maps::bundle;
use crate::support::{Repo, Server, assert_says};

/// Folders with a map each, titled by the folder's name.
fn folders() -> Repo {
    let repo = Repo::blank();
    for folder in ["repo", "repo/package", "flag", "variable", "claude", "home"] {
        let mut map = bundle([], &[]);
        map["project"]["title"] = json!(folder);
        repo.write(&format!("{folder}/{}", Repo::BUNDLE), map.to_string());
    }
    for file in ["repo/.git/HEAD", "repo/src/deep/a", "repo/package/src/a", "repo/worktree/.git"] {
        repo.write(file, "");
    }
    repo
}

#[test]
fn the_flag_beats_the_variable_then_the_nearest_map_then_the_hosts_project() {
    let repo = folders();
    let [flag, variable] =
        ["flag", "variable"].map(|name| repo.path(name).join(Repo::BUNDLE).display().to_string());
    for (folder, flags, variable, expected) in [
        ("repo", &["--bundle", &flag][..], variable.as_str(), "flag"),
        ("repo", &[], &variable, "variable"),
        ("repo", &[], "", "repo"),
        ("repo/src/deep", &[], "", "repo"),
        ("repo/package/src", &[], "", "repo/package"),
        ("repo/worktree", &[], "", "claude"),
        ("repo", &["--bundle", "package/docs/arkaik/bundle.json"], "", "repo/package"),
        ("repo", &["--bundle", "~/docs/arkaik/bundle.json"], "", "home"),
        ("repo", &[], "~/docs/arkaik/bundle.json", "home"),
    ] {
        let mut command = repo.command(flags);
        command.current_dir(repo.path(folder)).env("ARKAIK_BUNDLE", variable);
        command.env("CLAUDE_PROJECT_DIR", repo.path("claude"));
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, repo.path("home"))));

        let overview = Server::start(&mut command).call("get_overview", json!({}));

        assert_eq!(overview["project"]["title"], expected, "{folder} {flags:?} {variable}");
    }
}

#[test]
fn a_missing_map_is_reported_by_each_call_until_there_is_one() {
    let repo = Repo::blank();
    repo.write(".git", "");
    let mut server = repo.serve();
    assert_says(&server.refusal("list_nodes", json!({})), &["bundle.json", "arkaik-mcp init"]);

    repo.write(Repo::BUNDLE, bundle([], &[]).to_string());

    assert_eq!(server.call("list_nodes", json!({}))["total"], 0);
}

#[test]
fn a_variable_that_the_host_left_unfilled_is_refused_by_name() {
    let (code, output, complaint) =
        Repo::example().run(&["--bundle", "${workspaceFolder}/map.json"]);
    assert_eq!((code != 0, output.as_str()), (true, ""));
    assert!(complaint.contains("workspaceFolder"), "{complaint}");
}
