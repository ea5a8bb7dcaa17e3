//! The manual's examples really run.

use serde_json::{Value, json};

use crate::support::{Repo, each};

#[test]
fn every_tool_has_an_example_in_the_reference_that_works_on_the_example_map() {
    let commands = include_str!("../../docs/tools.md")
        .lines()
        .filter_map(|line| line.strip_prefix("arkaik-mcp call "));
    let mut tools = Vec::new();
    for (tool, arguments) in commands.filter_map(|command| command.split_once(' ')) {
        let repo = Repo::blank();
        assert_eq!(repo.run(&["init", "--example"]).0, 0);
        if tool == "diff_map" {
            repo.git(&["init", "--quiet"]);
            repo.commit();
        }
        let (code, output, _) = repo.run(&["call", tool, arguments.trim_matches('\'')]);
        assert_eq!(code, 0, "{tool}: {output}");
        assert!(output.parse::<Value>().unwrap().is_object());
        assert_eq!(
            repo.run(&["validate"]).1,
            "The map is valid, with 0 warnings.\n",
            "after {tool}"
        );
        tools.push(tool);
    }
    let listed = Repo::blank().serve().request("tools/list", json!({}));
    let mut listed = each(&listed["result"]["tools"], "name");
    listed.sort_unstable();
    tools.sort_unstable();
    assert_eq!(tools, listed);
}

#[test]
fn init_example_writes_every_file_of_the_fixture() {
    let repo = Repo::blank();
    repo.run(&["init", "--example"]);
    let mut files = repo.files();
    let attributes = files.remove("docs/arkaik/.gitattributes").unwrap();
    assert!(String::from_utf8(attributes).unwrap().contains("journal.jsonl merge=union\n"));
    assert_eq!(files, Repo::example().files());
}

#[test]
fn init_changes_nothing_where_any_of_its_files_exists() {
    for existing in [Repo::BUNDLE, Repo::JOURNAL, "docs/quality/profile.json"] {
        let repo = Repo::blank();
        repo.write(existing, "mine");
        let before = repo.files();
        let (code, _, complaint) = repo.run(&["init", "--example"]);
        assert!(code == 1 && complaint.contains("exists already"), "{complaint}");
        assert_eq!(repo.files(), before);
    }
}

#[test]
fn init_keeps_the_attributes_that_were_there() {
    let repo = Repo::blank();
    repo.write("docs/arkaik/.gitattributes", "*.png binary");
    repo.run(&["init"]);
    assert!(
        repo.read("docs/arkaik/.gitattributes")
            .starts_with("*.png binary\nbundle.json merge=arkaik\n")
    );
}

#[test]
fn validate_prints_each_finding_and_exits_1_on_an_invalid_map() {
    let repo = Repo::example();
    repo.edit(|bundle| bundle["project"]["root_node_id"] = json!("V-gone"));
    let (code, report, _) = repo.run(&["validate"]);
    assert!(
        code == 1 && report.starts_with("error root-node-exists at project.root_node_id\n"),
        "{report}"
    );
    assert!(report.contains("The map is invalid: 1 error, 0 warnings."));

    let (code, verdict, _) = repo.run(&["validate", "--json"]);
    assert_eq!(
        (code, verdict.parse::<Value>().unwrap()),
        (1, repo.serve().call("validate_bundle", json!({})))
    );
}
