//! `show`: one node for a person.

use std::process::ExitCode;

use clap::Args;
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::Options;
use super::proof::{ResultsFlag, all_states, state_on, test_row};
use super::terminal::{Style, Styled, one_line, paint, say, table, wrapped};
use crate::error::Result;
use crate::model::metadata::{CONSEQUENCES, CONTEXT, GHERKIN};
use crate::model::results::{EventLine, GetNode, List, Neighbour, Summary};
use crate::model::words::EdgeDirection;
use crate::model::{EdgeType, Json, Node, Status, Word, args};
use crate::render::check::location;
use crate::render::events;

const MOST_ROWS: usize = 20;

#[derive(Args)]
pub(super) struct ShowCommand {
    /// A node's id, or words to find it by
    #[arg(value_name = "NODE", required = true)]
    words: Vec<String>,

    #[command(flatten)]
    results: ResultsFlag,
}

impl ShowCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let mut client = options.client()?;
        let found = client.ask(args::FindOneNode::new(self.words.join(" ")))?;
        let results = self.results.paths(&client)?;
        let detail = client.ask(args::GetNode {
            evidence: true,
            results,
            ..args::GetNode::new(&found.summary.id)
        })?;
        let Some(node) = &detail.node else { return Ok(ExitCode::FAILURE) };

        heading(node, &found.summary, &detail);
        section("Tests", detail.tests.iter().flat_map(List::iter).map(test_row).collect());
        let covering = detail.covered_by.iter().flat_map(List::iter);
        section("Acceptances", covering.map(|it| acceptance_row(&it)).collect());
        neighbours(&detail, &found.neighbours);
        code(&detail);
        evidence(&detail);
        section("References", node.refs().iter().map(|it| cells(it, &["type", "url"])).collect());
        let open = detail.open_findings.iter().flat_map(List::iter);
        section("Open findings", open.map(|it| cells(&it, &["priority", "id", "title"])).collect());
        section("Recent history", found.recent.iter().map(event_row).collect());
        section("These match too", found.others.iter().map(row).collect());
        if let Some(note) = &detail.note {
            say!("\n{}", one_line(note));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn heading(node: &Node, summary: &Summary, detail: &GetNode) {
    paint(Style::Bold, &format!("{}\n", one_line(node.title())));
    let mut rows = Vec::new();
    let mut add = |label: &str, value| {
        let proof = label.strip_prefix("On ").and_then(|it| state_on(detail.proof.as_ref(), it));
        rows.push([Style::Dim.on(label), value].into_iter().chain(proof).collect_vec());
    };
    add("Id", Style::Plain.on(node.id()));
    add("Species", Style::Plain.on(node.species_name()));
    let own = summary.decision_status.map_or(node.status_name(), |status| status.as_str());
    add("Status", colour(node.status_name()).on(own));
    for (platform, status) in on_platforms(summary) {
        let source =
            if node.status_on(platform) == Some(status) { "" } else { ", by its acceptances" };
        add(&format!("On {platform}"), colour(status).on(format!("{status}{source}")));
    }
    if let Some(cause) = node.blocked_by() {
        add("Blocked by", Style::Red.on(cause));
    }
    if let Some(product) = node.product() {
        add("Product", Style::Plain.on(product));
    }
    table(rows);
    let prose = [GHERKIN, CONTEXT, CONSEQUENCES].map(|key| node.meta(key).and_then(Value::as_str));
    for text in node.description().into_iter().chain(prose.into_iter().flatten()) {
        say!("\n{}", wrapped(text));
    }
}

fn neighbours(detail: &GetNode, summaries: &IndexMap<String, Summary>) {
    let mut by_kind: IndexMap<String, Vec<Vec<Styled>>> = IndexMap::new();
    for edge in detail.edges.iter().flat_map(List::iter) {
        let is_outgoing = edge.direction == EdgeDirection::Out;
        if edge.edge_type == EdgeType::Covers.as_str() && !is_outgoing {
            continue;
        }
        let row = match summaries.get(&edge.other.id) {
            Some(summary) => row(summary),
            None => vec![Style::Plain.on(&edge.other.id), Style::Red.on("missing")],
        };
        by_kind.entry(events::relation(&edge.edge_type, is_outgoing)).or_default().push(row);
    }
    by_kind.into_iter().for_each(|(kind, rows)| section(&kind, rows));
}

fn code(GetNode { code, code_total, .. }: &GetNode) {
    let places = code.iter().flatten().map(|it| vec![Style::Plain.on(location(&it.path, it.line))]);
    let (rows, total) = (places.collect_vec(), code_total.unwrap_or(0));
    let part =
        if total > rows.len() { format!(" ({} of {total})", rows.len()) } else { String::new() };
    section(&format!("Code{part}"), rows);
}

fn evidence(detail: &GetNode) {
    let row = |edge: Neighbour| {
        let chain = edge.via?.iter().map(|it| format!("{}:{}", it.path, it.line)).join(" → ");
        Some(vec![Style::Plain.on(&edge.other.id), Style::Dim.on(chain)])
    };
    section("Evidence", detail.edges.iter().flat_map(List::iter).filter_map(row).collect());
}

fn section(title: &str, rows: Vec<Vec<Styled>>) {
    if rows.is_empty() {
        return;
    }
    paint(Style::Bold, &format!("\n{}\n", one_line(title)));
    let more = rows.len().saturating_sub(MOST_ROWS);
    table(rows.into_iter().take(MOST_ROWS).update(|row| row[0].0.insert_str(0, "  ")));
    if more > 0 {
        say!("  And {more} more.");
    }
}

fn row(node: &Summary) -> Vec<Styled> {
    vec![Style::Plain.on(&node.id), status(node), Style::Plain.on(&node.title)]
}

fn acceptance_row(node: &Summary) -> Vec<Styled> {
    let mut row = row(node);
    row.splice(2..2, node.proof.as_ref().map(all_states));
    row
}

pub(super) fn event_row(EventLine { when, actor, sentence }: &EventLine) -> Vec<Styled> {
    vec![Style::Dim.on(when), Style::Dim.on(actor), Style::Plain.on(sentence)]
}

/// A summary spells out only the statuses that differ from the node's own.
fn on_platforms(node: &Summary) -> IndexMap<&str, &str> {
    if let Some(statuses) = node.effective_statuses.as_ref().or(node.platform_statuses.as_ref()) {
        return statuses.iter().map(|(on, status)| (on.as_str(), status.as_str())).collect();
    }
    node.platforms.iter().filter_map(|on| Some((on.as_str()?, &*node.status))).collect()
}

fn cells(object: &Value, keys: &[&str]) -> Vec<Styled> {
    keys.iter().map(|key| Style::Plain.on(object.text(key).unwrap_or_default())).collect()
}

/// One word if every platform has the same status, and otherwise each status with its platforms.
pub(super) fn status(node: &Summary) -> Styled {
    let mut platforms: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (platform, status) in on_platforms(node) {
        platforms.entry(status).or_default().push(platform);
    }
    if platforms.len() > 1 {
        let mut parts =
            platforms.iter().map(|(status, on)| format!("{status} ({})", on.join(", ")));
        return Style::Yellow.on(parts.join(", "));
    }
    let status = platforms.keys().next().copied().unwrap_or(&node.status);
    colour(status).on(status)
}

fn colour(status: &str) -> Style {
    match Status::parse(status) {
        Some(Status::Live) => Style::Green,
        Some(Status::Development | Status::Releasing) => Style::Blue,
        Some(Status::Archived) => Style::Dim,
        _ => Style::Plain,
    }
}
