//! Why a trace is empty, or may be shorter than the truth.

use itertools::Itertools;

use super::link::NodeCode;
use super::reach::Gap;
use super::reading::Kind;
use super::{Finders, Index, SPECIES, Workspace, blind_spots, touched};
use crate::model::args::TraceNode;
use crate::model::words::TraceNodeDirection as Direction;
use crate::model::{EdgeType, Graph, Node, Species};

const MOST_PLACES: usize = 3;

/// `reached` starts with the node that was asked about.
pub(crate) fn of_trace(
    graph: &Graph,
    workspace: &dyn Workspace,
    asked: &TraceNode,
    reached: &[usize],
) -> Option<String> {
    let (start, finders) = (&graph.nodes()[*reached.first()?], Finders::of(graph));
    let is_empty = reached.len() == 1 && asked.to.as_deref() != Some(start.id());
    let is_of_code = |node: &&Node| SPECIES.iter().any(|it| node.is(*it));
    let nodes: Vec<&Node> =
        reached.iter().map(|&it| &graph.nodes()[it]).filter(is_of_code).collect();
    let mut sentences = Vec::new();
    if is_empty {
        sentences.push(emptiness(asked).to_owned());
    }
    if finders.stacks.is_empty() {
        let unwired = SPECIES
            .into_iter()
            .filter(|it| nodes.iter().any(|node| node.is(*it)) && !has_wiring(graph, *it));
        let unwired = unwired.map(|it| it.to_string()).join(" or ");
        if !unwired.is_empty() {
            sentences.push(format!("No {unwired} has an edge that the code would give it, because the code was not scanned. sync_map draws them."));
        } else if is_empty && is_of_code(&start) {
            sentences.push("The code was not scanned, so the map has only the edges that people drew. sync_map draws the rest.".to_owned());
        }
    } else if !nodes.is_empty() {
        match workspace.index(finders) {
            Ok(index) => sentences.extend(of_reading(&index, asked, &nodes, is_empty)),
            Err(error) => sentences.push(format!("Its blind spots are unknown. {error}")),
        }
    }
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}

fn emptiness(asked: &TraceNode) -> &'static str {
    let is_narrowed =
        asked.depth == Some(0) || asked.edge_types.as_ref().is_some_and(|it| !it.is_empty());
    match asked.direction {
        _ if asked.to.is_some() => "No such path is on the map.",
        _ if is_narrowed => "Nothing is reached with this `depth` and these `edge_types`.",
        Direction::Dependents => "Nothing on the map depends on it.",
        Direction::Dependencies => "It depends on nothing on the map.",
        Direction::Both => "Nothing on the map depends on it, and it depends on nothing.",
    }
}

fn has_wiring(graph: &Graph, species: Species) -> bool {
    let wires = [EdgeType::Calls, EdgeType::Queries, EdgeType::Displays];
    let mut own = graph.nodes().iter().positions(|node| node.is(species));
    own.any(|node| graph.links(node).any(|link| wires.iter().any(|it| link.edge.is(*it))))
}

/// `nodes` are the screens, endpoints and tables that were reached, nearest first.
fn of_reading(index: &Index, asked: &TraceNode, nodes: &[&Node], is_empty: bool) -> Vec<String> {
    let (reading, mut sentences) = (&index.reading, Vec::new());
    let items_of = |node: &Node| touched::found(index, &NodeCode::of(node, index)).collect_vec();
    let first = nodes[0];
    if first.id() == asked.node_id && items_of(first).is_empty() {
        let is_scanned = index.species_of_stacks().any(|it| first.is(it));
        let cause = if is_scanned {
            "finds its code".to_owned()
        } else {
            format!("looks for any {}", first.species_name())
        };
        sentences.push(format!("No stack {cause}, so it has only the edges that people drew."));
    } else if is_empty && asked.direction != Direction::Dependencies && !first.is(Species::View) {
        sentences.push("Callers outside this repository, and jobs in it, are unknown.".to_owned());
    }
    let items = nodes.iter().flat_map(|node| items_of(node)).collect_vec();
    let mut gaps: Vec<&Gap> = Vec::new();
    if asked.direction != Direction::Dependents {
        gaps.extend(items.iter().flat_map(|&it| reading.reach.gaps_of(it)));
    }
    if asked.direction != Direction::Dependencies {
        let targets = items
            .iter()
            .map(|&it| &reading.items[it])
            .filter(|it| it.kind != Kind::Screen)
            .collect_vec();
        gaps.extend(
            reading.reach.gaps.iter().filter(|gap| targets.iter().any(|it| gap.may_hide(it))),
        );
    }
    let mut places = gaps.into_iter().map(Gap::place).collect_vec();
    if asked.direction != Direction::Dependencies && nodes.iter().any(|it| !it.is(Species::View)) {
        places.extend(blind_spots::of_whole_apps(index).map(str::to_owned));
    } else {
        let is_on_the_way = |app: &&str| {
            items.iter().any(|&it| super::shown_folder(&reading.items[it].app) == *app)
        };
        places.extend(blind_spots::of_whole_apps(index).filter(is_on_the_way).map(str::to_owned));
    }
    let places = places.into_iter().unique().collect_vec();
    if !places.is_empty() {
        let more = places.len().saturating_sub(MOST_PLACES);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let first = places.iter().take(MOST_PLACES).join(", ");
        sentences.push(format!("Blind spots on the way may hide edges, in {first}{more}."));
    }
    sentences
}
