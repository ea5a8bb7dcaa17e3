//! Every released tool, argument, word, command and flag is still there. Additions pass.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{VERSIONS, fixture, fixture_lines};
use crate::support::Repo;
use crate::support::maps::items;

/// Each way in which the schema `now` refuses or rereads a value that `then` took.
fn narrowings(then: &Value, now: &Value, at: &str) -> Vec<String> {
    if now.is_null() {
        return vec![format!("{at} is gone")];
    }
    let mut found = Vec::new();
    let list = |schema: &Value, key: &str| schema[key].as_array().cloned().unwrap_or_default();
    for key in ["type", "default"] {
        // The catalog leaves out a default of `false`.
        let is_implied = then[key] == false && now[key].is_null();
        if !then[key].is_null() && then[key] != now[key] && !is_implied {
            found.push(format!("{at} has another {key}"));
        }
    }
    if now["enum"].is_array() {
        if then["enum"].is_null() {
            found.push(format!("{at} takes only some words"));
        }
        for word in list(then, "enum").iter().filter(|it| !list(now, "enum").contains(it)) {
            found.push(format!("{at} lost the word {word}"));
        }
    }
    for name in list(now, "required").iter().filter(|it| !list(then, "required").contains(it)) {
        found.push(format!("{at} requires {name}"));
    }
    for key in ["minimum", "minLength", "minItems"] {
        if now[key].as_u64().unwrap_or(0) > then[key].as_u64().unwrap_or(0) {
            found.push(format!("{at} has a higher {key}"));
        }
    }
    for key in ["maximum", "maxItems"] {
        if now[key].as_u64().unwrap_or(u64::MAX) < then[key].as_u64().unwrap_or(u64::MAX) {
            found.push(format!("{at} has a lower {key}"));
        }
    }
    if now["additionalProperties"] == false && then["additionalProperties"] != false {
        found.push(format!("{at} is no longer free-form"));
    }
    for (name, field) in then["properties"].as_object().into_iter().flatten() {
        found.extend(narrowings(field, &now["properties"][name], &format!("{at}.{name}")));
    }
    if then["items"].is_object() {
        found.extend(narrowings(&then["items"], &now["items"], &format!("{at}[]")));
    }
    found
}

#[test]
fn every_tool_still_takes_every_argument_and_word() {
    let listed = Repo::blank().serve().request("tools/list", json!({}));
    let mut found = Vec::new();
    for then in VERSIONS.iter().flat_map(|it| fixture_lines(&format!("{it}/tools.jsonl"))) {
        let now = items(&listed["result"]["tools"]).iter().find(|it| it["name"] == then["name"]);
        let now = now.map_or(&Value::Null, |tool| &tool["inputSchema"]);
        found.extend(narrowings(&then["inputSchema"], now, then["name"].as_str().unwrap()));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_removal_from_a_schema_is_noticed_and_an_addition_is_not() {
    let smaller = json!({"properties": {"a": {"items": {"enum": ["x"]}}}, "required": ["a"]});
    let larger = json!({"properties": {"a": {"items": {"enum": ["x", "y"]}}, "b": {}}});
    assert_eq!(narrowings(&smaller, &larger, "tool"), [""; 0]);
    assert_eq!(
        narrowings(&larger, &smaller, "tool"),
        [r#"tool requires "a""#, r#"tool.a[] lost the word "y""#, "tool.b is gone"]
    );
}

#[test]
fn every_command_still_has_every_flag() {
    let repo = Repo::blank();
    let commands = VERSIONS.map(|it| fixture(&format!("{it}/commands.txt"))).concat();
    assert!(!commands.is_empty());
    for line in BTreeSet::from_iter(commands.lines()) {
        let (flags, mut command): (Vec<_>, Vec<_>) =
            line.split(' ').skip(1).partition(|word| word.starts_with('-'));
        command.push("-h");
        let (code, help, complaint) = repo.run(&command);
        assert_eq!(code, 0, "{command:?}: {complaint}");
        // A flag counts only at the start of its own entry, and not where another's text names it.
        let entries = help.lines().map(|entry| entry.split([' ', ',']).filter(|it| !it.is_empty()));
        let listed: Vec<&str> =
            entries.flat_map(|words| words.take_while(|word| word.starts_with('-'))).collect();
        for flag in flags {
            assert!(listed.contains(&flag), "{command:?} no longer lists {flag}");
        }
    }
}

#[test]
fn every_word_of_the_command_line_is_still_taken() {
    let repo = Repo::example();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert_eq!(repo.run(&["completions", shell]).0, 0, "{shell}");
    }
    for (toolset, tool) in [("graph", "list_maps"), ("kritik", "kritik_findings")] {
        assert_eq!(repo.run(&["--toolsets", toolset, "call", tool]).0, 0, "{toolset}");
    }
    // The release told git to call the merge driver with these three files and nothing else.
    for name in ["base", "ours", "theirs"] {
        repo.write(name, repo.read(Repo::BUNDLE));
    }
    assert_eq!(repo.run(&["merge", "base", "ours", "theirs"]).0, 0);
    assert_eq!(repo.read("ours"), repo.read(Repo::BUNDLE));
}
