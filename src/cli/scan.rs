//! `scan`: what the stacks find in the code, and drawing it on the map.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::options::{Options, word};
use super::terminal::{Style, Styled, counted, one_line, say, table, with_progress};
use crate::error::Result;
use crate::model::args::{self, Fix};
use crate::model::results::{BlindSpot, FoundStack, ScanCode, SyncMap};
use crate::model::{Status, Word};
use crate::render::check::{blind_spot, changed_node, location};
use crate::tools::Client;

const MOST_SHOWN: usize = 30;
pub(super) const READING: &str = "Reading the code";

#[derive(Args)]
pub(super) struct ScanCommand {
    /// Store the stacks that found something, so that `check` uses them
    #[arg(long)]
    apply: bool,

    /// Also give every item a node, and draw the edges between them
    #[arg(long, requires = "apply")]
    create: bool,

    /// The status of the new nodes, such as live for a product that has shipped [default: development]
    #[arg(long, requires = "create", value_parser = word::<Status>())]
    status: Option<Status>,

    /// Print what was found as JSON, as scan_code gives it but without pages
    #[arg(long)]
    json: bool,
}

impl ScanCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        if self.apply {
            options.require_writing("scan --apply")?;
        }
        let mut client = options.client()?;
        let mut scan = with_progress(READING, || client.ask(args::ScanCode::new()))?;
        let (stacks, items) =
            (counted(scan.new_rules.len(), "new stack"), counted(scan.items.len(), "item"));
        let edges = counted(scan.new_edges, "edge");
        let is_done = scan.new_rules.is_empty() && scan.items.is_empty() && scan.new_edges == 0;
        if self.create {
            let drawn = draw(&mut client, self.status)?;
            if !is_done || drawn.followed + drawn.edges_removed > 0 {
                scan.note = format!(
                    "{} From now on, `arkaik-mcp check` tells you when the map falls behind.",
                    outcome(&drawn)
                );
            }
        } else if self.apply && !is_done {
            let code_stacks =
                scan.code_stacks.iter().filter_map(|it| json!(it).as_object().cloned());
            client.write(args::UpdateProject {
                code_stacks: Some(code_stacks.collect()),
                ..args::UpdateProject::new()
            })?;
            scan.note = format!(
                "Stored {stacks}, and found {items} and {edges} to map. Add --create to draw them, or use `check --base` to hear only of new items."
            );
        } else if !is_done {
            scan.note = format!(
                "Found {items} and {edges} to map, and stored nothing. --apply stores the stacks, and --apply --create also draws the map."
            );
        }
        if self.json {
            say!("{}", json!(scan));
        } else {
            show(&scan);
        }
        Ok(ExitCode::SUCCESS)
    }
}

pub(super) fn draw(client: &mut Client, status: Option<Status>) -> Result<SyncMap> {
    let sync = args::SyncMap { create: true, status, ..args::SyncMap::new() };
    Ok(with_progress(READING, || client.write(sync))?.0)
}

pub(super) fn outcome(drawn: &SyncMap) -> String {
    let (stacks, nodes) =
        (counted(drawn.stored_stacks.len(), "new stack"), counted(drawn.created, "node"));
    let mut sentences = format!(
        "Stored {stacks}, created {nodes}, linked {} and drew {}.",
        drawn.linked,
        counted(drawn.edges_added, "edge")
    );
    if drawn.edges_removed > 0 {
        sentences += &format!(
            " Removed {} that the code no longer has.",
            counted(drawn.edges_removed, "edge")
        );
    }
    if drawn.unmapped > 0 {
        sentences += &format!(
            " Left {} that may have been renamed, which `arkaik-mcp check` lists.",
            counted(drawn.unmapped, "item")
        );
    }
    sentences
}

pub(super) fn show_found(found: &[FoundStack]) {
    let row = |it: &FoundStack| {
        vec![
            Style::Bold.on(counted(it.count, it.species.as_str())),
            Style::Plain.on(&it.name),
            Style::Dim.on(&it.app),
        ]
    };
    section(found.iter().map(row).collect());
}

pub(super) fn show_blind_spots(spots: &[BlindSpot]) {
    spots.iter().for_each(|it| say!("{}", one_line(&blind_spot(it))));
}

fn section(rows: Vec<Vec<Styled>>) {
    if !rows.is_empty() {
        table(rows);
        say!();
    }
}

fn show(scan: &ScanCode) {
    show_found(&scan.found);
    let rules = scan.rules.iter().map(|it| {
        vec![
            Style::Bold.on(counted(it.count, it.rule.species.as_str())),
            Style::Dim.on(&it.rule.id),
        ]
    });
    section(rules.collect());
    let items = scan.items.iter().take(MOST_SHOWN).map(|item| {
        let node = match &item.change {
            Fix::CreateNode(node) => node.title.clone(),
            link => format!("{} → {}", item.name, changed_node(link).unwrap_or_default()),
        };
        let place = location(&item.path, item.line);
        vec![Style::Plain.on(item.species), Style::Plain.on(&node), Style::Dim.on(place)]
    });
    section(items.collect());
    if scan.items.len() > MOST_SHOWN {
        say!("And {} more; --json lists them all.", scan.items.len() - MOST_SHOWN);
    }
    super::proof::show_suggestions(scan);
    show_blind_spots(&scan.blind_spots);
    for remark in scan.warning.iter().chain([&scan.note]) {
        say!("{}", one_line(remark));
    }
}
