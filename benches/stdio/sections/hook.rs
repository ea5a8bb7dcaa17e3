//! The edit hook, which a host runs after every edit, beside the cheapest way to ask the map anything.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Result;
use crate::generator::Map;
use crate::program::{Program, output};
use crate::report::{self, Figure};
use crate::workspace::{BUNDLE, Workspace};

const ROUNDS: usize = 31;
const FILES_AT_SIZE_ONE: usize = 1_000;
const MIGRATION: &str = "db/migrations/001_things.sql";
const TARGET: f64 = 2.0;

pub(crate) fn run(ours: &Program) -> Result<()> {
    let note = format!(
        "Whole processes, medians of {ROUNDS} alternating rounds. The repository has {FILES_AT_SIZE_ONE} files for each size, rules for its routes and tables, and a link from every view to a folder. The target is at most {TARGET}×."
    );
    let columns = ["Map and edited file", "`call list_nodes`", "`hook`", "Ratio", "Target"];
    report::table("The edit hook", &note, &columns);
    for size in [1, 10] {
        let copy = linked_copy(ours, size)?;
        for (name, file, has_hint) in [
            ("linked by its path", "app/0/0.js", true),
            ("linked by a name in it", MIGRATION, true),
            ("without nodes", "notes.txt", false),
        ] {
            let (mut calls, mut hooks) = (Vec::new(), Vec::new());
            for round in 0..ROUNDS {
                calls.push(time(ours.command(&copy).args(["call", "list_nodes"]), "")?.0);
                let (taken, said) = hint(ours, &copy, file, round)?;
                if said.is_empty() == has_hint {
                    return Err(format!("the hook's answer for {file} is wrong: {said:?}").into());
                }
                hooks.push(taken);
            }
            let (call, hook) = (Figure::median(calls), Figure::median(hooks));
            let ratio = report::ratio(hook, call);
            let verdict = report::verdict(ratio.is_some_and(|ratio| ratio <= TARGET));
            let cells =
                [report::figure(call), report::figure(hook), report::times(ratio), verdict.into()];
            report::row(&format!("{size}×, {name}"), &cells);
        }
    }
    Ok(())
}

/// A hint is given once in a conversation, so each round is a new one.
pub(super) fn hint(
    ours: &Program,
    copy: &Workspace,
    file: &str,
    round: usize,
) -> Result<(Duration, String)> {
    let event = json!({"hook_event_name": "PostToolUse", "session_id": format!("{round}"),
        "cwd": copy.root(), "tool_name": "Edit", "tool_input": {"file_path": file}});
    time(ours.command(copy).arg("hook"), &event.to_string())
}

fn linked_copy(ours: &Program, size: usize) -> Result<Workspace> {
    let files = Map::product(size).files();
    let mut bundle: Value = serde_json::from_slice(files.bundle())?;
    let nodes = bundle["nodes"].as_array_mut().into_iter().flatten();
    let mut folders = 0;
    for view in nodes.filter(|node| node["species"] == "view") {
        view["metadata"]["code_paths"] = json!([format!("app/{folders}")]);
        folders += 1;
    }
    let mut nodes = bundle["nodes"].as_array_mut().into_iter().flatten();
    let table = nodes.find(|node| node["species"] == "data-model").ok_or("no data model")?;
    table["metadata"]["code_names"] = json!(["things"]);
    let copy = Workspace::new(&files)?;
    copy.write(BUNDLE, format!("{bundle:#}\n").as_bytes())?;
    copy.write(MIGRATION, b"create table things (id integer);\n")?;
    copy.write("notes.txt", b"Nothing of the product.\n")?;
    for number in 0..FILES_AT_SIZE_ONE * size {
        let folder = copy.root().join(format!("app/{}", number % folders));
        std::fs::create_dir_all(&folder)?;
        let code = format!("app.get(\"/things/{number}\", list);\n");
        std::fs::write(folder.join(format!("{number}.js")), code)?;
    }
    output(Command::new("git").args(["init", "--quiet"]).current_dir(copy.root()))?;
    copy.write("package.json", br#"{"dependencies": {"express": "5"}}"#)?;
    let rules = serde_json::json!({"code_rules": super::code::rules()}).to_string();
    output(ours.command(&copy).args(["call", "update_project", &rules]))?;
    Ok(copy)
}

/// How long a process took, and what it printed.
fn time(command: &mut Command, input: &str) -> Result<(Duration, String)> {
    let start = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no standard input")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    let taken = start.elapsed();
    if !output.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok((taken, String::from_utf8(output.stdout)?))
}
