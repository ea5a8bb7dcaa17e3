//! `show`: one node for a person.

use std::process::ExitCode;

use clap::Args;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::terminal::{Style, Styled, one_line, paint, say, table, wrapped};
use super::{Options, log};
use crate::code::lookup;
use crate::error::Result;
use crate::model::metadata::{CONSEQUENCES, CONTEXT, GHERKIN};
use crate::model::{EdgeType, Graph, Json, Node, Species, Status, Word};
use crate::projection::detail::{Code, Detail, detail};
use crate::projection::{listing, statuses};
use crate::quality::findings;
use crate::render::events;
use crate::store::{Backend, Parts};
use crate::tools::Settings;
use crate::validate::require_shape;

const MOST_ROWS: usize = 20;
const MOST_EVENTS: usize = 8;
const MOST_OTHERS: usize = 4;

#[derive(Args)]
pub(super) struct ShowCommand {
    /// A node's id, or words to find it by
    #[arg(value_name = "NODE", required = true)]
    words: Vec<String>,
}

impl ShowCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let mut store = options.store()?;
        let state = store.load(Parts { journal: true, findings: true, ..Parts::default() })?;
        let graph = state.map.graph();
        require_shape(graph)?;
        let (position, others) = choose(graph, store.backend(), &self.words.join(" "))?;
        let detail =
            detail(&state.map, position, lookup::code_of(graph, &store.codebase(), position));

        heading(graph, detail.node);
        let acceptances = detail.covered_by.iter().flatten().map(|it| neighbour(graph, it.0));
        section("Acceptances", acceptances.collect());
        neighbours(graph, &detail);
        code(detail.code.as_ref());
        let refs = detail.node.refs().iter().map(|it| cells(it, &["type", "url"]));
        section("References", refs.collect());
        let open = findings::open_about(&state.quality, graph, detail.node).unwrap_or_default();
        section(
            "Open findings",
            open.iter().map(|it| cells(it, &["priority", "id", "title"])).collect(),
        );
        let recent = detail.timeline.iter().rev().take(MOST_EVENTS);
        section("Recent history", recent.map(|event| log::row(event, graph)).collect());
        section("These match too", others.into_iter().map(|node| neighbour(graph, node)).collect());
        Ok(ExitCode::SUCCESS)
    }
}

/// The node with that id or else the best match, and then the next best ones.
fn choose<'a>(graph: &'a Graph, backend: Backend, words: &str) -> Result<(usize, Vec<&'a Node>)> {
    let id = graph.meant_id(words).unwrap_or(words.to_owned());
    if let Some(node) = graph.current(&id) {
        return Ok((graph.find(node.id())?, Vec::new()));
    }
    // A mistyped id must not quietly show another node.
    if Species::of_id(words).is_some() && !words.contains(' ') || words.trim().is_empty() {
        graph.find(words)?;
    }
    let filter =
        Settings::default().admit(backend, "list_nodes", json!({"query": words}))?.arguments()?;
    let mut found = listing::list(graph, &filter, None)?.nodes.into_iter().map(|it| it.summary.1);
    let best = graph.find(found.next().map_or(words, Node::id))?;
    Ok((best, found.take(MOST_OTHERS).collect()))
}

fn heading(graph: &Graph, node: &Node) {
    paint(Style::Bold, &one_line(node.title()));
    say!();
    let mut rows = vec![vec![("Id".to_owned(), Some(Style::Dim)), (one_line(node.id()), None)]];
    let mut add =
        |label: &str, value: Styled| rows.push(vec![(one_line(label), Some(Style::Dim)), value]);
    add("Species", (one_line(node.species_name()), None));
    let own = if node.is(Species::Decision) {
        node.decision_status().as_str()
    } else {
        node.status_name()
    };
    add("Status", (one_line(own), colour(node.status_name())));
    for (platform, status) in
        graph.position(node.id()).into_iter().flat_map(|it| statuses::on_platforms(graph, it))
    {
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
    table(&rows);
    let prose = [GHERKIN, CONTEXT, CONSEQUENCES].map(|key| node.meta(key).and_then(Value::as_str));
    for text in node.description().into_iter().chain(prose.into_iter().flatten()) {
        say!("\n{}", wrapped(text));
    }
}

fn neighbours(graph: &Graph, detail: &Detail) {
    let mut by_kind: IndexMap<String, Vec<Vec<Styled>>> = IndexMap::new();
    for edge in &detail.edges {
        let is_outgoing = edge.direction == "out";
        if edge.edge_type == EdgeType::Covers.as_str() && !is_outgoing {
            continue;
        }
        let row = match graph.node(edge.other.id) {
            Some(node) => neighbour(graph, node),
            None => vec![(one_line(edge.other.id), None), ("missing".to_owned(), Some(Style::Red))],
        };
        by_kind.entry(events::relation(edge.edge_type, is_outgoing)).or_default().push(row);
    }
    by_kind.into_iter().for_each(|(kind, rows)| section(&kind, rows));
}

fn code(code: Option<&Code>) {
    match code {
        Some(Code::Found { code, code_total }) => {
            let places = code.iter().map(|it| {
                format!("{}{}", it.path, it.line.map(|n| format!(":{n}")).unwrap_or_default())
            });
            let title = if *code_total > code.len() {
                format!("Code ({} of {code_total})", code.len())
            } else {
                "Code".to_owned()
            };
            section(&title, places.map(|place| vec![(one_line(&place), None)]).collect());
        }
        Some(Code::Unknown { note }) => section("Code", vec![vec![(one_line(note), None)]]),
        None => {}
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
    table(&rows);
    if more > 0 {
        say!("  And {more} more.");
    }
}

fn neighbour(graph: &Graph, node: &Node) -> Vec<Styled> {
    vec![(one_line(node.id()), None), status(graph, node), (one_line(node.title()), None)]
}

fn cells(object: &Value, keys: &[&str]) -> Vec<Styled> {
    keys.iter().map(|key| (one_line(object.text(key).unwrap_or_default()), None)).collect()
}

/// One word if every platform has the same status, and otherwise each status with its platforms.
pub(super) fn status(graph: &Graph, node: &Node) -> Styled {
    let mut platforms: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (platform, status) in
        graph.position(node.id()).into_iter().flat_map(|it| statuses::on_platforms(graph, it))
    {
        platforms.entry(status).or_default().push(platform);
    }
    if platforms.len() > 1 {
        let parts: Vec<_> =
            platforms.iter().map(|(status, on)| format!("{status} ({})", on.join(", "))).collect();
        return (one_line(&parts.join(", ")), Some(Style::Yellow));
    }
    let status = platforms.keys().next().copied().unwrap_or(node.status_name());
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
