//! What can be mended in a map without judgement. The snapshot is taken as the truth.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::{Draft, Outcome, history, require_no_conflict};
use crate::error::{Result, quoted, refuse};
use crate::model::event::BASELINE;
use crate::model::{Edge, EdgeType, Graph, Node, ProductMap, Species, Status, Word};
use crate::validate::status_history::StatusHistory;
use crate::validate::{Known, findings, require_shape};

pub(crate) struct Repair {
    pub outcome: Outcome,
    /// Each change, for a person.
    pub changes: Vec<String>,
}

/// Unlike the gate, this lets errors remain, as long as it adds none.
pub(crate) fn plan(map: &ProductMap, actor: &str, now: Timestamp) -> Result<Repair> {
    let (graph, journal) = (map.graph(), map.journal());
    require_shape(graph)?;
    require_no_conflict(journal)?;
    if graph.bundle().has_misshapen_journal() {
        refuse!("The bundle's `journal` is no array, so there is nowhere to record a repair.");
    }
    let mut draft = Draft::new(map.clone(), actor, now);
    let mut changes = remove_dangling_edges(graph, &mut draft)?;
    changes.extend(add_composes_edges(graph, &mut draft));
    changes.extend(correct_history(map, &mut draft));

    let plan = draft.finish();
    // A map that keeps no journal is valid, and needs no baseline.
    if plan.is_empty() && journal.stored().is_empty() {
        let outcome = Outcome { map: map.clone(), rewrites_bundle: false, events: Vec::new() };
        return Ok(Repair { outcome, changes });
    }
    let outcome = plan.outcome();
    let baselines = outcome.events.iter().filter(|event| event.kind() == BASELINE);
    changes.extend(baselines.map(|baseline| {
        let ids: Vec<String> = baseline.node_ids().map(quoted).collect();
        format!("Record a baseline for the nodes that the journal lacks: {}.", ids.join(", "))
    }));

    let before = Known::new(findings(graph, journal));
    let after = findings(outcome.map.graph(), outcome.map.journal());
    if let Some(new) = after.iter().find(|it| it.is_error() && !before.has(it)) {
        refuse!("Mending the map would add an error, so nothing was written. {}", new.message());
    }
    Ok(Repair { outcome, changes })
}

fn remove_dangling_edges(graph: &Graph, draft: &mut Draft) -> Result<Vec<String>> {
    let repeated = repeated(graph.edges().iter().map(Edge::id));
    let is_whole = |edge: &Edge| ![edge.id(), edge.source(), edge.target()].contains(&"");
    // While a playlist names the missing node, it is open whether the node or the entry is wrong.
    let is_played = |edge: &Edge| {
        let flows = graph.playlists_naming(edge.target());
        edge.is(EdgeType::Composes)
            && graph.position(edge.source()).is_some_and(|at| flows.binary_search(&at).is_ok())
    };
    let edges = graph.dangling_edges();
    let edges = edges.filter(|it| is_whole(it) && !repeated.contains(it.id()) && !is_played(it));
    let removed = edges.map(|edge| {
        draft.remove_edge(edge.id())?;
        let end = if graph.node(edge.source()).is_none() { edge.source() } else { edge.target() };
        Ok(format!("Remove the edge {}, since {} is no node.", quoted(edge.id()), quoted(end)))
    });
    removed.collect()
}

fn add_composes_edges(graph: &Graph, draft: &mut Draft) -> Vec<String> {
    let project_id = graph.project().id();
    let composes = graph.edges().iter().filter(|edge| edge.is(EdgeType::Composes));
    let linked: HashSet<_> = composes.map(|edge| (edge.source(), edge.target())).collect();
    let can_be_played = |id: &str| {
        let species = graph.node(id).and_then(Node::species);
        species.is_some_and(|species| EdgeType::Composes.allows(Species::Flow, species))
    };
    let mut changes = Vec::new();
    let flows = graph.nodes().iter().filter(|node| node.is(Species::Flow));
    for flow in flows.filter(|flow| !project_id.is_empty() && can_be_played(flow.id())) {
        for id in flow.playlist_references().iter().map(|reference| reference.id) {
            if id == flow.id() || linked.contains(&(flow.id(), id)) || !can_be_played(id) {
                continue;
            }
            let edge = Edge::new(project_id, flow.id(), id, EdgeType::Composes);
            if draft.edge(edge.id()).is_none() {
                draft.insert_edge(&edge);
                let (id, flow) = (quoted(edge.id()), quoted(flow.id()));
                changes.push(format!("Add the edge {id}, which the playlist of {flow} needs."));
            }
        }
    }
    changes
}

fn correct_history(map: &ProductMap, draft: &mut Draft) -> Vec<String> {
    let nodes = map.graph().nodes();
    let events = map.journal().stored().iter().filter(|event| event.has_envelope());
    let history: StatusHistory = events.collect();
    let repeated = repeated(nodes.iter().map(Node::id));
    // The snapshot can win only where it gives one status, and a known one.
    let is_clear = |node: &&Node| {
        !node.id().is_empty()
            && !repeated.contains(node.id())
            && Status::parse(node.status_name()).is_some()
    };
    let mut changes = Vec::new();
    for node in nodes.iter().filter(is_clear) {
        for standing in history.mismatches(node) {
            draft.record(history::correction(node, &standing));
            let [id, from, to] = [node.id(), standing.journal[0], standing.snapshot].map(quoted);
            changes.push(format!("Record a {} of {id} from {from} to {to}.", standing.kind));
        }
    }
    changes
}

fn repeated<'a>(ids: impl Iterator<Item = &'a str>) -> HashSet<&'a str> {
    let mut counts = HashMap::<&str, usize>::default();
    ids.for_each(|id| *counts.entry(id).or_default() += 1);
    counts.into_iter().filter(|(_, count)| *count > 1).map(|(id, _)| id).collect()
}
