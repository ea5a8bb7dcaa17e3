//! `check`: whether the map is valid and in step with the code.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::proof::{ResultsFlag, show_tallies, show_unproven};
use super::terminal::{
    Style, complain, counted, one_line, paint, print, print_annotations, say, table, with_progress,
};
use super::{Options, exit_code};
use crate::error::{Result, refuse};
use crate::model::args;
use crate::model::results::{CheckMap, MendMap};
use crate::render::annotations::annotations;
use crate::render::check::{command, lines, markdown, remarks, verdict};

/// A terminal shows this many entries, and says how many more there are.
const MOST_SHOWN: usize = 50;

#[derive(Args)]
pub(super) struct CheckCommand {
    /// List only what is new since this git revision, such as origin/main
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    base: Option<String>,

    /// First follow moved files and changed routes, and redraw the edges
    #[arg(long)]
    fix: bool,

    /// List the edges that are not found in the code, and fail nothing
    #[arg(long)]
    unconfirmed: bool,

    #[command(flatten)]
    results: ResultsFlag,

    /// Also fail where a shipped acceptance has no test
    #[arg(long)]
    require_tests: bool,

    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Terminal)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Terminal,
    /// As check_map gives it, without pages
    Json,
    /// For a comment on a pull request
    Markdown,
    /// Annotations for a GitHub workflow
    Github,
}

impl CheckCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let mut client = options.client()?;
        if self.base.as_ref().is_some_and(|base| base.trim().is_empty()) {
            // To the tool an empty base is none, but in a script it is a variable that wasn't set.
            refuse!(
                InvalidArguments,
                "An empty --base is not a revision. Name one, such as origin/main."
            );
        }
        if self.fix {
            options.require_writing("check --fix")?;
        }
        let question = args::CheckMap {
            base: self.base.clone(),
            unconfirmed: self.unconfirmed,
            results: self.results.paths(&client)?,
            require_tests: self.require_tests,
        };
        let mut check = with_progress(super::scan::READING, || client.ask(question.clone()))?;
        if self.fix && check.fault.is_none() {
            let (mended, _) = client.write(args::MendMap { base: self.base.clone() })?;
            if let Some(summary) = summary(&mended) {
                complain(&summary);
                check = client.ask(question)?;
            }
        }
        match self.format {
            Format::Terminal => show(&check, &program(options)),
            Format::Json => say!("{}", json!(check)),
            Format::Markdown => print(&markdown(&check)),
            Format::Github => {
                let bundle = client.codebase().bundle();
                print_annotations(&annotations(&check, bundle.as_deref(), &program(options)));
            }
        }
        Ok(exit_code(check.in_step))
    }
}

fn summary(mended: &MendMap) -> Option<String> {
    let mut sentences = Vec::new();
    if !mended.stored_stacks.is_empty() {
        let stacks = counted(mended.stored_stacks.len(), "stack");
        sentences.push(format!("Stored the new apps of {stacks}."));
    }
    if mended.followed > 0 {
        sentences.push(format!("Made {} follow the code.", counted(mended.followed, "link")));
    }
    if mended.edges_added + mended.edges_removed > 0 {
        let added = counted(mended.edges_added, "edge");
        sentences.push(format!("Drew {added} and removed {}.", mended.edges_removed));
    }
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}

/// How a suggested command starts. It repeats the flag that chose the map, or it could change another.
pub(super) fn program(options: &Options) -> String {
    let choice = options.choice();
    let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
    match (choice.bundle, choice.project) {
        (Some(bundle), _) => format!("arkaik-mcp --bundle={}", quoted(&bundle.to_string_lossy())),
        (None, Some(project)) => format!("arkaik-mcp --project={}", quoted(&project)),
        (None, None) => "arkaik-mcp".to_owned(),
    }
}

fn show(check: &CheckMap, program: &str) {
    let entries = lines(check);
    for entry in entries.iter().take(MOST_SHOWN) {
        paint(if entry.fails() { Style::Red } else { Style::Yellow }, entry.list);
        say!("{}", one_line(&format!(" {}", entry.location())).trim_end());
        print(&format!("  what: {}\n  do:   {}", one_line(&entry.fact), one_line(&entry.advice)));
        if let Some(command) = entry.command(program) {
            paint(Style::Dim, &format!("\n  fix:  {command}"));
        }
        if let Some(command) = entry.if_renamed.as_ref().map(|fix| command(program, fix)) {
            paint(Style::Dim, &format!("\n  or, if it was renamed:\n        {command}"));
        }
        for it in &entry.candidates {
            let (id, command) = (one_line(&it.node_id), command(program, &it.change));
            paint(Style::Dim, &format!("\n  or, if it is {id}:\n        {command}"));
        }
        say!("\n");
    }
    if entries.len() > MOST_SHOWN {
        say!("And {} more; --format json lists them all.\n", entries.len() - MOST_SHOWN);
    }
    show_unproven(check, MOST_SHOWN);
    let touched: Vec<_> = check.touched.iter().flat_map(|list| list.iter()).collect();
    for node in touched.iter().take(MOST_SHOWN) {
        paint(Style::Blue, "touched");
        let indirect = if node.indirect {
            format!(", through {}", node.paths.join(", "))
        } else {
            String::new()
        };
        let updated = if node.updated { ", updated" } else { "" };
        let reread = if node.covered_by.is_empty() {
            String::new()
        } else {
            format!("; reread {}", node.covered_by.join(", "))
        };
        say!(" {}", one_line(&format!("{}{indirect}{updated}{reread}", node.node_id)));
    }
    if touched.len() > MOST_SHOWN {
        say!("And {} more.", touched.len() - MOST_SHOWN);
    }
    if !touched.is_empty() {
        say!();
    }
    let rows = check.coverage.iter().map(|(species, it)| {
        let items = format!("{} of {} mapped", it.mapped, counted(it.items, "item"));
        let nodes = format!("{} of {} linked", it.linked, counted(it.nodes, "node"));
        vec![Style::Plain.on(species), Style::Plain.on(items), Style::Dim.on(nodes)]
    });
    table(rows);
    show_tallies(check);
    for remark in remarks(check).iter().chain(&check.fault) {
        say!("{}", one_line(remark));
    }
    let is_clean = check.in_step
        && check.not_checked.is_none()
        && check.proof_warnings.is_none()
        && check.without_code.is_none()
        && check.blind_spots.is_empty()
        && !check.coverage.is_empty();
    paint(if is_clean { Style::Green } else { Style::Bold }, &verdict(check));
    say!();
}
