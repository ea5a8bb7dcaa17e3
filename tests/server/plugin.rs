//! The skill is prose, so nothing but these tests ties what it says to the server.

use serde_json::json;

use crate::support::{Repo, each};

const SKILL: &str = include_str!("../../plugin/skills/arkaik/SKILL.md");

/// The skill's `code spans`, without its fenced example.
fn spans() -> impl Iterator<Item = &'static str> {
    SKILL.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2))
}

#[test]
fn the_skill_names_every_tool_and_no_tool_or_argument_that_does_not_exist() {
    let listed = Repo::example().serve().request("tools/list", json!({}));
    let tools = &listed["result"]["tools"];
    let mut known = each(tools, "name");
    for name in &known {
        assert!(spans().any(|span| span == *name), "the skill leaves out {name}");
    }

    let inputs = tools.as_array().unwrap().iter().map(|tool| &tool["inputSchema"]["properties"]);
    known.extend(inputs.flat_map(|input| input.as_object().unwrap().keys()).map(String::as_str));
    known.extend(["next_offset", "if_new", "blind_spots", "test_names"]);
    let is_name = |span: &&str| span.contains('_') && !span.contains(['.', '(']);
    let unknown = Vec::from_iter(spans().filter(is_name).filter(|span| !known.contains(span)));
    assert!(unknown.is_empty(), "neither a tool nor an argument: {unknown:?}");
}

#[test]
fn each_command_in_the_skill_exists() {
    let commands = Vec::from_iter(spans().filter_map(|span| span.strip_prefix("arkaik-mcp ")));
    assert!(!commands.is_empty());
    for command in commands {
        let arguments = Vec::from_iter(command.split(' ').chain(["--help"]));
        let (code, _, complaint) = Repo::blank().run(&arguments);
        assert_eq!(code, 0, "{command}: {complaint}");
    }
}

#[test]
fn the_example_in_the_skill_works_on_a_new_map() {
    let example = SKILL.split("```").nth(1).unwrap().strip_prefix("json").unwrap();
    let repo = Repo::blank();
    assert_eq!(repo.run(&["init", "--bundle", Repo::BUNDLE]).0, 0);
    let mut server = repo.serve();

    server.call("apply_changes", example.parse().unwrap());

    assert_eq!(
        each(&repo.bundle()["edges"], "id"),
        ["e-AC-a-paid-invoice-shows-F-check-billing", "e-F-check-billing-V-invoices"]
    );
    server.assert_valid();
}
