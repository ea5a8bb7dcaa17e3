//! How the reading of test results grows, and how good the suggested tests are for a real app.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use regex::RegexSet;
use serde_json::{Value, json};

use super::code::{pair, subcommand};
use crate::Result;
use crate::program::{Program, output};
use crate::report::{self, verdict};
use crate::server::Server;
use crate::workspace::{BUNDLE, Files, Workspace};

const ACCEPTANCES: usize = 5_000;
const LINEAR: f64 = 12.0;
/// Each acceptance has a file with these tests. The last has five cases, which makes ten results.
const TESTS: [&str; 6] =
    ["works", "is saved", "is shown", "is refused twice", "can be undone", "costs %i"];

pub(crate) fn speed(ours: &Program) -> Result<()> {
    let note = "Whole processes. Each acceptance has a file of six tests, whose names are the same in every file, and ten results.";
    report::table("Test results", note, &["Measure", "Time", "Beside", "Time", "Ratio", "Target"]);
    let (large, small) = (tested(ACCEPTANCES)?, tested(ACCEPTANCES / 10)?);
    // A file that is younger than this is hashed, since its times can't be trusted yet.
    std::thread::sleep(std::time::Duration::from_secs(4));
    for runner in ["Vitest", "Jest"] {
        let check = |copy| {
            let mut check = subcommand(ours, copy, "check");
            check.args(["--results", &format!("{runner}.xml")]);
            check
        };
        let said = output(&mut check(&large))?;
        if !said.contains(&format!("Acceptances on web: {ACCEPTANCES} passed")) {
            return Err(format!("not every acceptance passed: {said:.2000}").into());
        }
        let name = format!(
            "`check`, {} of {runner}'s results, {ACCEPTANCES} acceptances",
            10 * ACCEPTANCES
        );
        pair((&name, check(&large)), ("A tenth of each", check(&small)), Some(LINEAR))?;
    }
    Ok(())
}

fn tested(acceptances: usize) -> Result<Workspace> {
    let copy = Workspace::new(&Files(BTreeMap::new()))?;
    let (mut nodes, mut vitest, mut jest) = (Vec::new(), String::new(), String::new());
    for number in 0..acceptances {
        let (id, path) = (format!("AC-promise-{number}"), format!("part{number}/index.test.ts"));
        nodes.push(json!({"id": id, "project_id": "p", "species": "acceptance", "title": id, "status": "live", "platforms": ["web"]}));
        let mut code = format!("// {id}\ndescribe('Part {number}', () => {{\n");
        for test in TESTS {
            let (call, cases) =
                if test.contains('%') { ("it.each([0, 1, 2, 3, 4])", 5) } else { ("it", 1) };
            writeln!(code, "  {call}('{test}', () => expect(part({number})).toBe(true));")?;
            for name in (0..cases).map(|case| test.replace("%i", &case.to_string())) {
                writeln!(
                    vitest,
                    r#"<testcase classname="{path}" name="Part {number} &gt; {name}"/>"#
                )?;
                writeln!(
                    jest,
                    r#"<testcase classname="Part {number} {name}" name="Part {number} {name}"/>"#
                )?;
            }
        }
        fs::create_dir(copy.root().join(format!("part{number}")))?;
        fs::write(copy.root().join(path), code + "});\n")?;
    }
    let day = "2026-01-01T00:00:00.000Z";
    let project = json!({"id": "p", "title": "P", "created_at": day, "updated_at": day});
    let bundle = json!({"schema_version": 3, "project": project, "nodes": nodes, "edges": []});
    copy.write(BUNDLE, bundle.to_string().as_bytes())?;
    copy.commit()?;
    for (name, cases) in [("Vitest.xml", vitest), ("Jest.xml", jest)] {
        copy.write(name, format!("<testsuite>\n{cases}</testsuite>").as_bytes())?;
    }
    Ok(copy)
}

/// An acceptance of a label's file, with the expressions for its right tests.
struct Labelled<'a> {
    title: &'a str,
    description: &'a str,
    screen: &'a str,
    right: Vec<&'a str>,
}

/// `apps` holds a clone of each app at its label's commit, named as its label's file is.
pub(crate) fn suggestions(ours: &Program, apps: &Path, is_verbose: bool) -> Result<()> {
    let note = "Of the acceptances that have a right test, those for which one is suggested. Model-labelled.";
    report::table(
        "Suggested tests",
        note,
        &["App", "Acceptances", "Have a test", "First", "First three", "Target"],
    );
    for label in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/labels/proof"))? {
        let label = label?.path();
        let (name, text) =
            (label.file_stem().unwrap_or_default().to_string_lossy(), fs::read_to_string(&label)?);
        if !apps.join(&*name).exists() {
            continue;
        }
        let labelled = parsed(&text)?;
        let entries = suggested(ours, &Workspace::clone_of(&apps.join(&*name))?, &labelled)?;
        let (mut due, mut first, mut first_three) = (0, 0, 0);
        for (acceptance, entry) in
            labelled.iter().zip(&entries).filter(|(it, _)| !it.right.is_empty())
        {
            let right = RegexSet::new(&acceptance.right)?;
            let tests = entry["tests"].as_array().into_iter().flatten();
            let names: Vec<&str> = tests.filter_map(|it| it["test_name"].as_str()).collect();
            let rank = names.iter().position(|it| right.is_match(it));
            due += 1;
            first += usize::from(rank == Some(0));
            first_three += usize::from(rank.is_some());
            if is_verbose && rank.is_none() {
                eprintln!("missed {}: {names:#?}", acceptance.title);
            }
        }
        let counts = [labelled.len(), due, first, first_three].map(|it| it.to_string());
        report::row(
            &name,
            &[&counts[..], &[format!("two thirds, {}", verdict(3 * first_three >= 2 * due))]]
                .concat(),
        );
    }
    Ok(())
}

fn parsed(label: &str) -> Result<Vec<Labelled<'_>>> {
    let mut all: Vec<Labelled> = Vec::new();
    for line in label.lines().filter(|it| !it.starts_with('#')) {
        match (line.strip_prefix("  "), all.last_mut(), &line.split(" | ").collect::<Vec<_>>()[..])
        {
            (Some(expression), Some(last), _) => last.right.push(expression),
            (None, _, &[title, description, screen]) => {
                all.push(Labelled { title, description, screen, right: Vec::new() })
            }
            _ => return Err(format!("can't read the label {line}").into()),
        }
    }
    Ok(all)
}

/// Draws the app's map, adds the acceptances, and gives each one's suggestions.
fn suggested(ours: &Program, copy: &Workspace, labelled: &[Labelled]) -> Result<Vec<Value>> {
    output(ours.command(copy).args(["init", "--scan"]))?;
    let bundle: Value = serde_json::from_slice(&fs::read(copy.bundle())?)?;
    let (mut server, mut ids) = (Server::start(ours, copy)?, Vec::new());
    for it in labelled {
        let new = json!({"species": "acceptance", "title": it.title, "description": it.description, "status": "live", "platforms": ["web"]});
        let id = server.call("create_node", new)?.result["node"]["id"].clone();
        let mut nodes = bundle["nodes"].as_array().into_iter().flatten();
        if let Some(view) = nodes.find(|node| {
            node["species"] == "view" && node["metadata"]["code_names"][0] == it.screen
        }) {
            server.call(
                "add_edge",
                json!({"source_id": id, "target_id": view["id"], "edge_type": "covers"}),
            )?;
        }
        ids.push(id);
    }
    let scan: Value = output(ours.command(copy).args(["scan", "--json"]))?.parse()?;
    let entries = scan["suggested_tests"].as_array().ok_or("nothing was suggested")?;
    Ok(ids
        .iter()
        .map(|id| entries.iter().find(|it| it["node_id"] == *id).cloned().unwrap_or_default())
        .collect())
}
