//! `check`: whether the map is valid and in step with the code.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::terminal::{Style, complain, counted, one_line, paint, print, say, table};
use super::{Options, changes, exit_code};
use crate::code::check::{Check, check};
use crate::error::Result;
use crate::render;
use crate::store::{Parts, Store};
use crate::validate::{require_shape, validate};

/// A terminal shows this many entries, and says how many more there are.
const MOST_SHOWN: usize = 50;

#[derive(Args)]
pub(super) struct CheckCommand {
    /// List only what is new since this git revision, such as origin/main
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    base: Option<String>,

    /// First make the links follow the files that have moved
    #[arg(long)]
    fix: bool,

    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Terminal)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Terminal,
    /// As check_map gives it, with `valid` and without pages
    Json,
    /// For a comment on a pull request
    Markdown,
    /// Annotations for a GitHub workflow
    Github,
}

impl CheckCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let store = &mut *options.store()?;
        if self.fix {
            options.require_writing("check --fix")?;
            let moves = self.check(store)?.0.moves;
            changes::apply(store, options, &moves)?;
            if !moves.is_empty() {
                complain(&format!("Made {} follow the files.", counted(moves.len(), "link")));
            }
        }
        let (check, fault) = self.check(store)?;
        let (fault, program) = (fault.as_deref(), program(options));
        match self.format {
            Format::Terminal => show(&check, fault, &program),
            Format::Json => {
                let mut result = json!(check);
                result["valid"] = fault.is_none().into();
                say!("{result}");
            }
            Format::Markdown => print(&render::check::markdown(&check, fault)),
            Format::Github => {
                let bundle = store.codebase().bundle();
                let lines = render::check::annotations(&check, fault, bundle.as_deref(), &program);
                super::terminal::print_annotations(&lines);
            }
        }
        Ok(exit_code(check.in_step && fault.is_none()))
    }

    /// The check, and a sentence if the map is invalid.
    fn check(&self, store: &mut dyn Store) -> Result<(Check, Option<String>)> {
        let map = store.load(Parts::VERDICT)?.map;
        require_shape(map.graph())?;
        let verdict = validate(&map);
        let errors = counted(verdict.errors.len() + verdict.unreadable_lines().count(), "error");
        let fault = format!("The map is invalid, with {errors}. `arkaik-mcp validate` lists them.");
        let check = check(map.graph(), &store.codebase(), self.base.as_deref())?;
        Ok((check, Some(fault).filter(|_| !verdict.valid)))
    }
}

/// How a suggested command starts. It repeats the flag that chose the map, or it could change another.
fn program(options: &Options) -> String {
    let choice = options.choice();
    let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
    match (choice.bundle, choice.project) {
        (Some(bundle), _) => format!("arkaik-mcp --bundle={}", quoted(&bundle.to_string_lossy())),
        (None, Some(project)) => format!("arkaik-mcp --project={}", quoted(&project)),
        (None, None) => "arkaik-mcp".to_owned(),
    }
}

fn show(check: &Check, fault: Option<&str>, program: &str) {
    let entries = render::check::entries(check);
    for entry in entries.iter().take(MOST_SHOWN) {
        paint(if entry.fails { Style::Red } else { Style::Yellow }, entry.list);
        say!("{}", one_line(&format!(" {}", entry.location())).trim_end());
        say!("  what: {}\n  do:   {}", one_line(&entry.fact), one_line(&entry.remedy.advice));
        paint(Style::Dim, &format!("  fix:  {}", entry.command(program)));
        if let Some(command) = entry.command_if_renamed(program) {
            paint(Style::Dim, &format!("\n  or, if it was renamed:\n        {command}"));
        }
        say!("\n");
    }
    if entries.len() > MOST_SHOWN {
        say!("And {} more; --format json lists them all.\n", entries.len() - MOST_SHOWN);
    }
    let touched = check.touched.as_deref().unwrap_or_default();
    for node in touched.iter().take(MOST_SHOWN) {
        paint(Style::Blue, "touched");
        let updated = if node.updated { ", updated" } else { "" };
        let reread = if node.covered_by.is_empty() {
            String::new()
        } else {
            format!("; reread {}", node.covered_by.join(", "))
        };
        say!(" {}", one_line(&format!("{}{updated}{reread}", node.node_id)));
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
        vec![(species.to_string(), None), (items, None), (nodes, Some(Style::Dim))]
    });
    table(&rows.collect::<Vec<_>>());
    for remark in check.note.as_deref().into_iter().chain(fault) {
        say!("{}", one_line(remark));
    }
    let is_clean = check.in_step && fault.is_none() && !check.coverage.is_empty();
    paint(if is_clean { Style::Green } else { Style::Bold }, &render::check::verdict(check));
    say!();
}
