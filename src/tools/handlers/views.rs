//! The entries behind the commands that show the map to a person.

use crate::code::Workspace;
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::results::{
    DescribeHistory, DrawDiagram, EventLine, FindOneNode, List, RenderReport,
};
use crate::model::words::TraceNodeDirection;
use crate::model::{Event, Graph, Node, ProductMap, Species, args, time};
use crate::projection::summary::in_graph;
use crate::projection::{listing, maps, trace};
use crate::quality::Quality;
use crate::render::{events, mermaid};

const MOST_EVENTS: usize = 8;
const MOST_OTHERS: usize = 4;

pub(crate) fn find_one_node(map: &ProductMap, args: args::FindOneNode) -> Result<FindOneNode> {
    let (graph, words) = (map.graph(), args.words);
    let mut matches: Vec<&Node> = named(graph, &words).into_iter().collect();
    // A mistyped id must not quietly show another node.
    let is_id = Species::of_id(&words).is_some() && !words.contains(' ');
    if matches.is_empty() && !is_id && !words.trim().is_empty() {
        let filter = args::ListNodes { query: Some(words.clone()), ..args::ListNodes::new() };
        let hits = listing::hits(graph, &filter, None)?;
        matches.extend(hits.iter().map(|hit| &graph.nodes()[hit.position]));
    }
    let position = graph.find(matches.first().map_or(&words, |node| node.id()))?;
    let node = &graph.nodes()[position];
    let neighbours = graph.links(position).filter_map(|link| Some(&graph.nodes()[link.other?]));
    let recent = map.timeline(node.id()).into_iter().rev().take(MOST_EVENTS);
    Ok(FindOneNode {
        summary: in_graph(graph, node),
        neighbours: neighbours.map(|it| (it.id().to_owned(), in_graph(graph, it))).collect(),
        recent: recent.map(|at| event_line(&map.journal().ordered()[at], graph)).collect(),
        others: matches.iter().skip(1).take(MOST_OTHERS).map(|it| in_graph(graph, it)).collect(),
        note: None,
    })
}

/// The node that has this id in any letter case, or had it before.
fn named<'a>(graph: &'a Graph, id: &str) -> Option<&'a Node> {
    graph.current(graph.meant_id(id).as_deref().unwrap_or(id))
}

pub(crate) fn describe_history(
    map: &ProductMap,
    args: args::DescribeHistory,
) -> Result<DescribeHistory<'_>> {
    let args::DescribeHistory { since, until, r#type, node_id, actor, unreleased } = args;
    let filter = args::GetHistory { since, until, r#type, node_id, actor, unreleased };
    let events = super::get_history(map, filter)?.events;
    let total = events.len();
    let lines = List::of((0..total).collect(), move |&at| event_line(&events.at(at), map.graph()));
    Ok(DescribeHistory { total, lines, note: None })
}

fn event_line(event: &Event, graph: &Graph) -> EventLine {
    let when = event.instant().map_or_else(|| event.ts().to_owned(), time::format);
    EventLine {
        when: when.replace('T', " ").chars().take("2026-01-31 09:30".len()).collect(),
        actor: event.actor().unwrap_or_default().to_owned(),
        sentence: events::sentence(event, graph),
    }
}

pub(crate) fn draw_diagram(graph: &Graph, args: args::DrawDiagram) -> Result<DrawDiagram> {
    let maps: Vec<MapDefinition> = graph.project().maps().collect();
    let mut navigation_count = None;
    let chart = match named(graph, &args.id) {
        _ if maps.iter().any(|map| map.id() == args.id) => {
            mermaid::flowchart(&maps::select(graph, &args.id)?.1)?
        }
        Some(flow) if flow.is(Species::Flow) && !args.trace => {
            mermaid::playlist(graph, flow, args.depth)
        }
        Some(node) => {
            let around = args::TraceNode {
                direction: TraceNodeDirection::Both,
                depth: Some(args.depth),
                skip_navigation: Some(args.trace),
                ..args::TraceNode::new(node.id())
            };
            navigation_count = trace::trace(graph, &around)?.navigation_count;
            mermaid::flowchart(&trace::subgraph(graph, &around)?)?
        }
        None => {
            let known =
                maps.iter().map(MapDefinition::id).chain(graph.nodes().iter().map(Node::id));
            return Err(Error::unknown("map or node", &args.id, known));
        }
    };
    Ok(DrawDiagram { mermaid: chart.mermaid, navigation_count, note: None })
}

#[cfg_attr(not(feature = "cli"), allow(unused_variables))]
pub(crate) fn render_report(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    args: args::RenderReport,
) -> Result<RenderReport> {
    let html = cfg_select! {
        feature = "cli" => crate::render::report::report(map, quality, workspace, args),
        _ => Err(crate::error::error!(Unsupported, "The report needs the feature `cli`.")),
    };
    Ok(RenderReport { html: html?, note: None })
}
