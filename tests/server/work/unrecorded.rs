//! The commits that the release notes would miss.

use serde_json::{Value, json};

use super::{lender, replace};
use crate::support::maps::items;
use crate::support::{Repo, assert_has, each};

const APP: &str = "web/App.tsx";

fn commit(repo: &Repo, subject: &str, [path, old, new]: [&str; 3]) {
    replace(repo, path, old, new);
    repo.git(&["commit", "--all", "--message", subject]);
}

fn unrecorded(repo: &Repo) -> Value {
    let changelog = repo.serve().call("get_changelog", json!({"unreleased": true}));
    assert_eq!(changelog.get("note"), None);
    changelog.get("unrecorded").cloned().unwrap_or(json!([]))
}

/// Each group as its nodes and its commits' subjects.
fn groups(repo: &Repo) -> Vec<String> {
    let line = |it: &Value| {
        let nodes: Vec<&str> = items(&it["node_ids"]).iter().filter_map(Value::as_str).collect();
        format!("{}: {}", nodes.join(" "), each(&it["commits"], "subject").join(", "))
    };
    items(&unrecorded(repo)).iter().map(line).collect()
}

#[test]
fn commits_are_grouped_by_the_nodes_whose_lines_they_changed_until_a_shipment_names_those() {
    let repo = lender();
    assert_eq!(groups(&repo), [""; 0]);
    commit(&repo, "feat(loans): say when (#11) (#12)", [APP, "is due on", "is due back on"]);
    commit(&repo, "Name the shelf", ["schema.sql", "name text", "shelf text, name text"]);
    commit(&repo, "Bump", ["package.json", "{", "{ "]);
    commit(&repo, "Indent", [APP, "\n  ", "\n    "]);
    commit(
        &repo,
        "Explain",
        [
            APP,
            "import { useEffect",
            "// The\n// two\n// screens\n// of\n// the\n// app\nimport { useEffect",
        ],
    );
    commit(&repo, "Soften it", [APP, "is due back", "is wanted back"]);
    repo.git(&["mv", APP, "web/Main.tsx"]);
    repo.commit();

    assert_eq!(
        groups(&repo),
        ["V-loans: feat(loans): say when (#11) (#12), Soften it", "DM-tools: Name the shelf"]
    );
    let fix = unrecorded(&repo)[0]["fix"].clone();
    assert_eq!(
        fix["arguments"],
        json!({"title": "Say when", "summary": "Soften it", "node_ids": ["V-loans"]})
    );

    repo.serve().call("apply_changes", json!({"changes": [fix]}));
    assert_eq!(groups(&repo), ["DM-tools: Name the shelf"]);
}

#[test]
fn a_change_of_a_function_counts_for_the_nodes_that_use_it() {
    let repo = lender();
    commit(&repo, "Lend for longer", ["server/store.ts", "7 days", "14 days"]);
    commit(&repo, "Wrap", ["server/store.ts", "listLoans = () => ", "listLoans = () =>\n  "]);
    assert_eq!(groups(&repo), ["API-post-api-tools-id-loans: Lend for longer"]);
    assert_eq!(unrecorded(&repo)[0]["indirect"], true);
}

#[test]
fn a_release_starts_the_list_anew_and_a_branch_that_is_merged_later_is_in_it() {
    let repo = lender();
    repo.git(&["switch", "-c", "side"]);
    commit(&repo, "Before, on a branch", ["schema.sql", "due date", "due timestamp"]);
    repo.git(&["switch", "main"]);
    commit(&repo, "Before", [APP, "is due on", "is due back on"]);
    repo.serve().call("record_shipment", json!({"title": "Old", "node_ids": ["V-loans"]}));
    assert_eq!(repo.run(&["release", "1.0.0"]).2, "");
    assert_eq!(groups(&repo), [""; 0]);
    repo.commit();
    repo.git(&["merge", "--no-edit", "side"]);
    commit(&repo, "After", [APP, "is due back", "is wanted back"]);

    for unfinished in [&["1.1.0-rc.1"][..], &["1.0.1", "--platform", "ios"]] {
        assert_eq!(repo.run(&[&["release", "--notes", "Soon"], unfinished].concat()).0, 0);
        repo.commit();
    }

    let mut found = groups(&repo);
    found.sort();
    assert_eq!(found, ["DM-loans: Before, on a branch", "V-loans: After"]);
}

#[test]
fn a_shipment_of_an_acceptance_stands_for_the_screen_that_it_covers() {
    let repo = lender();
    commit(&repo, "Say when", [APP, "is due on", "is due back on"]);
    let changes = json!([
        {"tool": "create_node", "arguments": {"species": "acceptance", "title": "Due", "platforms": ["web"]}},
        {"tool": "add_edge", "arguments": {"source_id": "AC-due", "target_id": "V-loans", "edge_type": "covers"}},
        {"tool": "record_shipment", "arguments": {"title": "Due dates", "node_ids": ["AC-due"]}},
    ]);
    repo.serve().call("apply_changes", json!({"changes": changes}));
    assert_eq!(groups(&repo), [""; 0]);
}

#[test]
fn a_dry_run_gives_a_command_for_each_group_and_a_release_warns_of_empty_notes() {
    let repo = lender();
    repo.run(&["release", "1.0.0"]);
    repo.commit();
    let subject = "Don't say ‘$(touch x)’ \u{1b}[2J";
    commit(&repo, subject, [APP, "is due on", "is due back on"]);
    let journal = repo.journal();

    let (code, notes, said) = repo.run(&["release", "1.1.0", "--dry-run"]);

    assert_eq!((code, repo.journal()), (0, journal));
    assert!(!notes.contains("V-loans") && !said.contains('\u{1b}'), "{notes}{said}");
    assert_has(&said, "warning: These notes are empty");
    assert_has(&said, "The notes miss 1 commit");
    let command =
        said.lines().find_map(|it| it.strip_prefix("  arkaik-mcp call record_shipment '"));
    let arguments = command.unwrap().strip_suffix('\'').unwrap();
    assert!(!arguments.contains(['\'', '‘', '’']), "{arguments}");
    assert_eq!(
        arguments.parse::<Value>().unwrap(),
        json!({"title": subject, "node_ids": ["V-loans"]})
    );
    assert_has(&repo.run(&["changelog", "--unreleased"]).2, arguments);

    let (code, _, said) = repo.run(&["release", "1.1.0"]);
    assert_eq!((code, &repo.bundle()["project"]["version"]), (0, &json!("1.1.0")));
    assert_has(&said, "warning: These notes are empty");
}

#[test]
fn a_shallow_clone_says_that_it_may_lack_commits_and_a_folder_without_git_has_none() {
    let repo = lender();
    commit(&repo, "Say when", [APP, "is due on", "is due back on"]);
    let clone = Repo::blank();
    clone.git(&["clone", "--depth", "1", "--no-local", repo.path("").to_str().unwrap(), "."]);
    let changelog = clone.serve().call("get_changelog", json!({"unreleased": true}));
    assert_has(changelog["note"].as_str().unwrap(), "shallow");
    assert_eq!(changelog.get("unrecorded"), None);

    std::fs::rename(repo.path(".git"), repo.path("old")).unwrap();
    assert_eq!(groups(&repo), [""; 0]);
}

#[test]
fn a_commit_stays_listed_with_those_of_its_nodes_that_no_shipment_names() {
    let repo = lender();
    replace(&repo, "schema.sql", "name text", "shelf text, name text");
    commit(&repo, "Both", [APP, "is due on", "is due back on"]);
    repo.serve().call("record_shipment", json!({"title": "Due", "node_ids": ["V-loans"]}));
    assert_eq!(groups(&repo), ["DM-tools: Both"]);
}

#[test]
fn a_line_that_is_taken_out_counts_for_the_code_around_it_and_not_for_its_neighbour() {
    let repo = lender();
    let take_out = |subject: &str, path: &str, part: &str| {
        let text = repo.read(path);
        let line = text.split_inclusive('\n').find(|it| it.contains(part)).unwrap();
        commit(&repo, subject, [path, line, ""]);
    };
    take_out("Fetch nothing", APP, "getTools().then");
    take_out("Serve no loans", "server/app.ts", "api.get(\"/loans\"");
    assert_eq!(groups(&repo), ["V-tools: Fetch nothing", "API-get-api-loans: Serve no loans"]);
}

#[test]
fn the_last_line_of_an_indented_block_is_its_own() {
    let (repo, route) = (Repo::blank(), |name| {
        format!("@app.get('/{name}')\ndef {name}():\n    a()\n    {name}_done()\n")
    });
    repo.write("requirements.txt", "fastapi\n");
    repo.write(
        "app.py",
        format!("from fastapi import FastAPI\napp = FastAPI()\n{}{}", route("one"), route("two")),
    );
    repo.git(&["init", "-b", "main"]);
    repo.commit();
    assert_eq!(repo.run(&["init", "--scan"]).0, 0);
    repo.commit();
    commit(&repo, "Stop early", ["app.py", "    one_done()\n", ""]);
    assert_eq!(groups(&repo), ["API-get-one: Stop early"]);
}
