//! `scan`: what the stacks find in the code, and drawing it on the map.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::check::program;
use super::options::{Options, word};
use super::terminal::{Style, Styled, counted, one_line, paint, say, table, with_progress};
use crate::error::Result;
use crate::model::args::{self, Fix};
use crate::model::results::{BlindSpot, FoundStack, ScanCode, SyncMap, Undecided};
use crate::model::{Status, Word};
use crate::render::check::{blind_spot, changed_node, command, location, unserved};
use crate::tools::Client;

const MOST_SHOWN: usize = 30;
const HOW_TO_DECIDE: &str = "Run the command that is right for each, and then `arkaik-mcp scan --apply --create` for their edges.";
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
        let (mut client, program) = (options.client()?, program(options));
        if self.create && !self.json {
            show_drawn(&draw(&mut client, self.status)?, &program);
            return Ok(ExitCode::SUCCESS);
        }
        let mut scan = with_progress(READING, || client.ask(args::ScanCode::new()))?;
        let (stacks, items) =
            (counted(scan.new_rules.len(), "new stack"), counted(scan.items.len(), "item"));
        let edges = counted(scan.new_edges, "edge");
        let is_done = scan.new_rules.is_empty() && scan.items.is_empty() && scan.new_edges == 0;
        if self.create {
            scan.note = outcome(&draw(&mut client, self.status)?);
        } else if self.apply && !is_done {
            client.write(args::StoreStacks::new())?;
            scan.note = format!(
                "Stored {stacks}, and found {items} and {edges} to map. Add --create to draw them, or use `check --base` to hear only of new items."
            );
        } else if !is_done {
            scan.note = format!(
                "Found {items} and {edges} to map, and stored nothing. --apply stores the stacks, and --apply --create also draws the map."
            );
        } else if !scan.undecided.is_empty() {
            scan.note = HOW_TO_DECIDE.to_owned();
        }
        if self.json {
            say!("{}", json!(scan));
        } else {
            show(&scan, &program);
        }
        Ok(ExitCode::SUCCESS)
    }
}

pub(super) fn draw(client: &mut Client, status: Option<Status>) -> Result<SyncMap> {
    let sync = args::SyncMap { create: true, status, ..args::SyncMap::new() };
    Ok(with_progress(READING, || client.write(sync))?.0)
}

pub(super) fn show_drawn(drawn: &SyncMap, program: &str) {
    show_found(&drawn.found);
    drawn.undecided.iter().for_each(|it| show_undecided(it, program));
    drawn.unserved.iter().flatten().for_each(|it| say!("{}", one_line(&unserved(it))));
    show_blind_spots(&drawn.blind_spots);
    for remark in drawn.warning.iter().chain([&outcome(drawn)]) {
        say!("{}", one_line(remark));
    }
}

fn outcome(drawn: &SyncMap) -> String {
    let retired = drawn.retired_rules.as_ref().map_or(0, Vec::len);
    let (stacks, nodes) =
        (counted(drawn.stored_stacks.len(), "new stack"), counted(drawn.created, "node"));
    let (linked, edges) = (drawn.linked, counted(drawn.edges_added, "edge"));
    let sentences = [
        (
            drawn.stored_stacks.len() + drawn.created + linked + drawn.edges_added,
            format!("Stored {stacks}, created {nodes}, linked {linked} and drew {edges}."),
        ),
        (drawn.followed, format!("Followed the code with {}.", counted(drawn.followed, "node"))),
        (
            drawn.edges_removed,
            format!(
                "Removed {} that the code no longer has.",
                counted(drawn.edges_removed, "edge")
            ),
        ),
        (retired, format!("The stacks replace {}.", counted(retired, "rule"))),
        (
            drawn.undecided_count,
            format!(
                "Left {} undecided, which `arkaik-mcp scan` and `check` list. {HOW_TO_DECIDE}",
                counted(drawn.undecided_count, "item")
            ),
        ),
        (drawn.gone_count, "Some code is gone, and `arkaik-mcp check` says whose.".to_owned()),
    ];
    let said = sentences.into_iter().filter(|(count, _)| *count > 0).map(|(_, sentence)| sentence);
    match said.reduce(|all, next| format!("{all} {next}")) {
        Some(sentences) => sentences,
        None => drawn
            .note
            .clone()
            .unwrap_or("Nothing has changed, and every item has its node.".to_owned()),
    }
}

fn show_undecided(item: &Undecided, program: &str) {
    paint(Style::Yellow, "undecided");
    say!(
        " {}",
        one_line(&format!("{} {}  {}", item.species, item.name, location(&item.path, item.line)))
    );
    let known = item.candidates.iter().map(|it| (format!("if it is \"{}\"", it.title), &it.change));
    for (condition, change) in known.chain([("if it is new".to_owned(), &item.if_new)]) {
        say!("  {}:", one_line(&condition));
        paint(Style::Dim, &format!("    {}", command(program, change)));
        say!();
    }
    say!();
}

fn show_found(found: &[FoundStack]) {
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

fn show(scan: &ScanCode, program: &str) {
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
    scan.undecided.iter().take(MOST_SHOWN).for_each(|it| show_undecided(&it, program));
    if scan.undecided.len() > MOST_SHOWN {
        say!("And {} more undecided; --json lists them all.", scan.undecided.len() - MOST_SHOWN);
    }
    super::proof::show_suggestions(scan);
    show_blind_spots(&scan.blind_spots);
    for remark in scan.warning.iter().chain([&scan.note]) {
        say!("{}", one_line(remark));
    }
}
