//! An edge's ends, type and id.

use foldhash::{HashSet, HashSetExt};

use super::reporting::unknown_kind;
use super::{Findings, Subject, nodes};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::{Edge, EdgeType, Graph, Node, Species, Word, ids};

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    let mut ids = HashSet::with_capacity(graph.edges().len());
    let mut relationships = HashSet::with_capacity(graph.edges().len());
    for (index, (edge, ends)) in graph.edges().iter().zip(graph.ends()).enumerate() {
        let it = Subject::Edge(index, edge);
        if !edge.is_object() {
            found.error("bundle-shape", it, "", "an edge must be an object.");
            continue;
        }
        let (id, source, target) = (edge.id(), edge.source(), edge.target());
        if !ids.insert(id) {
            found.error("duplicate-edge-id", it, ".id", "an earlier edge has this id.");
        }
        if !ids::is_edge(id, source, target) {
            let message =
                format!("by convention its id is {}.", quoted(&ids::edge(source, target)));
            found.warning("edge-id-convention", it, ".id", message);
        }
        if !relationships.insert((source, target, edge.type_name())) {
            found.warning("duplicate-edge-relationship", it, "", "an earlier edge says the same.");
        }
        nodes::check_project_id(graph, it, edge, found);
        for (key, _) in ["source_id", "target_id"].iter().zip(ends).filter(|(_, end)| end.is_none())
        {
            let message = format!(
                "{key} is {}, which is no node. Create the node, or correct the id.",
                shown(edge.field(key).as_deref())
            );
            found.error("dangling-edge", it, format_args!(".{key}"), message);
        }
        if let Some(message) = unknown_kind::<EdgeType>("the edge type", edge, "edge_type") {
            found.error("valid-edge-type", it, ".edge_type", message);
        } else if let [Some(source), Some(target)] = *ends {
            check_semantics(it, edge, [&graph.nodes()[source], &graph.nodes()[target]], found);
        }
    }
}

fn check_semantics(it: Subject, edge: &Edge, [source, target]: [&Node; 2], found: &mut Findings) {
    let advice = match source.species().zip(target.species()) {
        Some((from, to)) if edge.edge_type().is_some_and(|it| it.allows(from, to)) => return,
        Some((from, to)) => match (EdgeType::between(from, to), EdgeType::between(to, from)) {
            (Some(fitting), _) => format!("Use {fitting}."),
            (None, Some(fitting)) => format!("Swap the ends and use {fitting}."),
            (None, None) => format!("No edge type links these two species. {}", ways_from(from)),
        },
        None => "That follows from the unknown species of one of its ends.".to_owned(),
    };
    let (from, to) = (quoted(source.species_name()), quoted(target.species_name()));
    let message = format!("{} can't lead from {from} to {to}. {advice}", edge.type_name());
    found.error("edge-semantics", it, ".edge_type", message);
}

/// What a species may link to, as a sentence.
fn ways_from(source: Species) -> String {
    let way = |edge_type: &EdgeType| {
        let allowed = Species::ALL.iter().filter(|it| edge_type.allows(source, **it));
        let targets: Vec<&str> = allowed.map(|it| it.as_str()).collect();
        if targets.is_empty() {
            return None;
        }
        Some(format!("{edge_type} leads to {}", targets.join(" or ")))
    };
    let ways: Vec<String> = EdgeType::ALL.iter().filter_map(way).collect();
    if ways.is_empty() {
        return format!("No edge starts at {}.", quoted(source.as_str()));
    }
    format!("From {}, {}.", quoted(source.as_str()), ways.join(", and "))
}
