//! `show`: one node for a person.

use std::process::ExitCode;

use clap::Args;
use indexmap::IndexMap;
use serde_json::Value;

use super::Options;
use super::terminal::{Style, Styled, one_line, paint, say, table, wrapped};
use crate::error::Result;
use crate::model::metadata::{CONSEQUENCES, CONTEXT, GHERKIN};
use crate::model::results::{EventLine, GetNode, Summary};
use crate::model::words::EdgeDirection;
use crate::model::{EdgeType, Json, Node, Status, Word, args};
use crate::render::events;

const MOST_ROWS: usize = 20;

#[derive(Args)]
pub(super) struct ShowCommand {
    /// A node's id, or words to find it by
    #[arg(value_name = "NODE", required = true)]
    words: Vec<String>,
}

impl ShowCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let mut client = options.client()?;
        let found = client.ask(args::FindOneNode::new(self.words.join(" ")))?;
        let detail = client.ask(args::GetNode::new(&found.summary.id))?;
        let Some(node) = &detail.node else { return Ok(ExitCode::FAILURE) };

        heading(node, &found.summary);
        section(
            "Acceptances",
            detail.covered_by.iter().flat_map(|all| all.iter()).map(|it| row(&it)).collect(),
        );
        neighbours(&detail, &found.neighbours);
        code(&detail);
        section("References", node.refs().iter().map(|it| cells(it, &["type", "url"])).collect());
        let open = detail.open_findings.iter().flat_map(|all| all.iter());
        section("Open findings", open.map(|it| cells(&it, &["priority", "id", "title"])).collect());
        section("Recent history", found.recent.iter().map(event_row).collect());
        section("These match too", found.others.iter().map(row).collect());
        if let Some(note) = &detail.note {
            say!("\n{}", one_line(note));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn heading(node: &Node, summary: &Summary) {
    paint(Style::Bold, &one_line(node.title()));
    say!();
    let mut rows = vec![vec![("Id".to_owned(), Some(Style::Dim)), (one_line(node.id()), None)]];
    let mut add =
        |label: &str, value: Styled| rows.push(vec![(one_line(label), Some(Style::Dim)), value]);
    add("Species", (one_line(node.species_name()), None));
    let own = summary.decision_status.map_or(node.status_name(), |status| status.as_str());
    add("Status", (one_line(own), colour(node.status_name())));
    for (platform, status) in on_platforms(summary) {
        let source =
            if node.status_on(platform) == Some(status) { "" } else { ", by its acceptances" };
        add(&format!("On {platform}"), (one_line(&format!("{status}{source}")), colour(status)));
    }
    if let Some(cause) = node.blocked_by() {
        add("Blocked by", (one_line(cause), Some(Style::Red)));
    }
    if let Some(product) = node.product() {
        add("Product", (one_line(product), None));
    }
    table(rows);
    let prose = [GHERKIN, CONTEXT, CONSEQUENCES].map(|key| node.meta(key).and_then(Value::as_str));
    for text in node.description().into_iter().chain(prose.into_iter().flatten()) {
        say!("\n{}", wrapped(text));
    }
}

fn neighbours(detail: &GetNode, summaries: &IndexMap<String, Summary>) {
    let mut by_kind: IndexMap<String, Vec<Vec<Styled>>> = IndexMap::new();
    for edge in detail.edges.iter().flat_map(|all| all.iter()) {
        let is_outgoing = edge.direction == EdgeDirection::Out;
        if edge.edge_type == EdgeType::Covers.as_str() && !is_outgoing {
            continue;
        }
        let row = match summaries.get(&edge.other.id) {
            Some(summary) => row(summary),
            None => {
                vec![(one_line(&edge.other.id), None), ("missing".to_owned(), Some(Style::Red))]
            }
        };
        by_kind.entry(events::relation(&edge.edge_type, is_outgoing)).or_default().push(row);
    }
    by_kind.into_iter().for_each(|(kind, rows)| section(&kind, rows));
}

fn code(GetNode { code, code_total, .. }: &GetNode) {
    let places = code.iter().flatten().map(|it| {
        let line = it.line.map(|line| format!(":{line}")).unwrap_or_default();
        vec![(one_line(&format!("{}{line}", it.path)), None)]
    });
    let rows: Vec<_> = places.collect();
    match *code_total {
        Some(total) if total > rows.len() => {
            section(&format!("Code ({} of {total})", rows.len()), rows)
        }
        _ => section("Code", rows),
    }
}

fn section(title: &str, mut rows: Vec<Vec<Styled>>) {
    if rows.is_empty() {
        return;
    }
    say!();
    paint(Style::Bold, &one_line(title));
    say!();
    let more = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    rows.iter_mut()
        .filter_map(|row| row.first_mut())
        .for_each(|(text, _)| text.insert_str(0, "  "));
    table(rows);
    if more > 0 {
        say!("  And {more} more.");
    }
}

fn row(node: &Summary) -> Vec<Styled> {
    vec![(one_line(&node.id), None), status(node), (one_line(&node.title), None)]
}

pub(super) fn event_row(EventLine { when, actor, sentence }: &EventLine) -> Vec<Styled> {
    let dim = |text: &str| (one_line(text), Some(Style::Dim));
    vec![dim(when), dim(actor), (one_line(sentence), None)]
}

/// A summary spells out only the statuses that differ from the node's own.
fn on_platforms(node: &Summary) -> IndexMap<&str, &str> {
    match node.effective_statuses.as_ref().or(node.platform_statuses.as_ref()) {
        Some(statuses) => {
            statuses.iter().map(|(on, status)| (on.as_str(), status.as_str())).collect()
        }
        None => {
            node.platforms.iter().filter_map(|on| Some((on.as_str()?, &*node.status))).collect()
        }
    }
}

fn cells(object: &Value, keys: &[&str]) -> Vec<Styled> {
    keys.iter().map(|key| (one_line(object.text(key).unwrap_or_default()), None)).collect()
}

/// One word if every platform has the same status, and otherwise each status with its platforms.
pub(super) fn status(node: &Summary) -> Styled {
    let mut platforms: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (platform, status) in on_platforms(node) {
        platforms.entry(status).or_default().push(platform);
    }
    if platforms.len() > 1 {
        let parts: Vec<_> =
            platforms.iter().map(|(status, on)| format!("{status} ({})", on.join(", "))).collect();
        return (one_line(&parts.join(", ")), Some(Style::Yellow));
    }
    let status = platforms.keys().next().copied().unwrap_or(&node.status);
    (one_line(status), colour(status))
}

fn colour(status: &str) -> Option<Style> {
    match Status::parse(status)? {
        Status::Live => Some(Style::Green),
        Status::Development | Status::Releasing => Some(Style::Blue),
        Status::Archived => Some(Style::Dim),
        Status::Idea | Status::Discovery | Status::Backlog => None,
    }
}
