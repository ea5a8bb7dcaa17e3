//! The edges that the code has, between the nodes that have its items, laid against the map's.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::history::History;
use super::link::{Links, NodeCode};
use super::reach::Gap;
use super::reading::Wire;
use super::remedy::Proposal;
use super::{Finders, Index, Workspace, touched, unseen};
use crate::error::Result;
use crate::model::edge::FROM_CODE;
use crate::model::event::{EDGE_ADDED, EDGE_REMOVED};
use crate::model::results::{CheckMap, Hop, Stale, Unconfirmed, Unwired};
use crate::model::{Edge, EdgeType, Graph, Journal, Node, Species, ids};

#[derive(Default)]
pub(crate) struct EdgeChanges {
    /// Each as its source's id, its target's and its type.
    pub added: Vec<(String, String, EdgeType)>,
    /// The ids of the edges that came from the code, and that it no longer has.
    pub stale: Vec<String>,
}

/// By the ids of its ends, each edge that the code has, with its type and its shortest evidence.
type Wired<'a> = IndexMap<(&'a str, &'a str), (EdgeType, &'a Wire)>;

/// The edge that a stack can find between two species.
fn edge_type(source: Species, target: Species) -> Option<EdgeType> {
    match (source, target) {
        (Species::View, Species::DataModel) => Some(EdgeType::Displays),
        (Species::ApiEndpoint, Species::DataModel) => Some(EdgeType::Queries),
        (Species::View | Species::ApiEndpoint, Species::ApiEndpoint) => Some(EdgeType::Calls),
        _ => None,
    }
}

fn wired<'a>(links: &Links<'a>, proposals: &'a [Proposal]) -> Wired<'a> {
    let (graph, index) = (links.graph, links.index);
    let mut nodes: HashMap<usize, Vec<&str>> = HashMap::default();
    for (node, code) in graph.nodes().iter().zip(&links.code).filter(|it| !it.0.is_archived()) {
        code.named.iter().for_each(|item| nodes.entry(*item).or_default().push(node.id()));
    }
    for proposal in proposals {
        nodes.entry(proposal.item).or_default().push(proposal.node_id(links));
    }
    nodes.retain(|item, _| !links.item(*item).is_ignored);
    let mut wired = Wired::new();
    for wire in &index.reading.wires {
        let [source, target] = [wire.source, wire.target].map(|it| index.items.of_reading[it]);
        let Some(edge_type) = edge_type(links.item(source).species, links.item(target).species)
        else {
            continue;
        };
        for source in nodes.get(&source).into_iter().flatten() {
            for target in nodes.get(&target).into_iter().flatten().filter(|it| *it != source) {
                let known = wired.entry((*source, *target)).or_insert((edge_type, wire));
                if wire.via.len() < known.1.via.len() {
                    known.1 = wire;
                }
            }
        }
    }
    wired
}

/// The edges that the code has and the map lacks, once these proposals are made.
pub(super) fn unwired<'a>(links: &Links<'a>, proposals: &'a [Proposal]) -> Wired<'a> {
    let (mut wired, edges) = (wired(links, proposals), links.graph.edges());
    let drawn: HashSet<(&str, &str)> = edges.iter().map(|it| (it.source(), it.target())).collect();
    let taken: HashSet<&str> = edges.iter().map(Edge::id).collect();
    wired.retain(|ends, _| !drawn.contains(ends) && !taken.contains(&*ids::edge(ends.0, ends.1)));
    wired
}

/// Leaves out the edges whose last event is a removal by someone, and not by the code. That holds
/// under the ids that their ends had then.
fn without_removed_by_hand(wired: &mut Wired, graph: &Graph, journal: &Journal) {
    if wired.is_empty() {
        return;
    }
    let mut removed = HashSet::default();
    for event in journal.ordered() {
        let id = event.edge_id().unwrap_or_default();
        match event.kind() {
            EDGE_REMOVED if event.field(FROM_CODE).is_none() => removed.insert(id),
            EDGE_ADDED => removed.remove(id),
            _ => false,
        };
    }
    let ids_of = |id| graph.node(id).into_iter().flat_map(Node::previous_ids).chain([id]);
    wired.retain(|&(source, target), _| {
        let mut ids =
            ids_of(source).flat_map(|one| ids_of(target).map(move |it| ids::edge(one, it)));
        let is_retired =
            graph.node(source).is_some_and(|it| it.dropped_targets().any(|it| it == target));
        is_retired || !ids.any(|id| removed.contains(&*id))
    });
}

/// An edge of a kind that stacks find, which the code doesn't have.
struct Unfound<'a> {
    edge: &'a Edge,
    edge_type: EdgeType,
    source: usize,
    target: usize,
}

/// An end that has lost its item is drift of its own, so its edges wait until it is archived.
fn unfound<'a>(links: &Links<'a>) -> Vec<Unfound<'a>> {
    let (graph, wired) = (links.graph, wired(links, &[]));
    let has_item = |node: usize| {
        let mut items = links.code[node].named.iter().map(|&it| links.item(it));
        items.any(|it| it.is_of_stack() && !it.is_ignored)
    };
    let unfound = |edge: &'a Edge| {
        let [source, target] = [graph.position(edge.source())?, graph.position(edge.target())?];
        let edge_type = edge_type(links.node(source).species()?, links.node(target).species()?)?;
        let is_gone = edge.is_from_code() && links.node(target).is_archived() && !has_item(target);
        let is_checked = edge.is(edge_type)
            && has_item(source)
            && !links.node(source).is_archived()
            && (is_gone || (has_item(target) && !links.node(target).is_archived()));
        // People draw `displays` for a table that a screen shows through an endpoint.
        let is_shown = |it: usize| {
            let between = links.node(it).id();
            wired.contains_key(&(edge.source(), between))
                && wired.contains_key(&(between, edge.target()))
        };
        let is_found = wired.contains_key(&(edge.source(), edge.target()))
            || (!edge.is_from_code()
                && edge_type == EdgeType::Displays
                && graph.targets(source, EdgeType::Calls).any(is_shown));
        if is_checked && !is_found {
            Some(Unfound { edge, edge_type, source, target })
        } else {
            None
        }
    };
    graph.edges().iter().filter_map(unfound).collect()
}

/// The blind spots behind which an edge between two nodes' code could lie.
fn gaps(index: &Index, source: &NodeCode, target: &NodeCode) -> Vec<Gap> {
    let reading = &index.reading;
    let may_hide =
        |gap: &&Gap| touched::found(index, target).any(|it| gap.may_hide(&reading.items[it]));
    let on_the_way = touched::found(index, source).flat_map(|it| reading.reach.gaps_of(it));
    let mut gaps: Vec<Gap> = on_the_way.filter(may_hide).cloned().collect();
    let own =
        [source, target].into_iter().flat_map(|it| it.places(index)).map(|it| index.path(it.file));
    let unread = own.filter(|it| index.is_unread(it)).chain(unseen::unlisted_folders(index));
    gaps.extend(unread.map(|it| Gap::File(it.to_owned())));
    gaps
}

/// The place of a blind spot that may hide an edge. One that was there while the edge could still be
/// seen doesn't hide it.
fn hidden_by(links: &Links, unfound: &Unfound, history: &History) -> Option<String> {
    let index = links.index;
    if index.finders.stacks.iter().any(|it| index.reading.stack(&it.id).is_none()) {
        return Some(".".to_owned());
    }
    let mut gaps = gaps(index, &links.code[unfound.source], &links.code[unfound.target]);
    if gaps.is_empty() && index.reading.unread.is_empty() {
        return None;
    }
    if let Some(old) = history.earlier().map(|it| &it.index)
        && let [source, target] =
            [unfound.source, unfound.target].map(|it| NodeCode::of(links.node(it), old))
        && let Some(via) = evidence_between(old, &source, &target)
    {
        gaps.extend(
            via.into_iter().filter(|it| index.is_unread(&it.path)).map(|it| Gap::File(it.path)),
        );
        let old_gaps = self::gaps(old, &source, &target);
        // Their lines move, so only a greater number of requests and queries shows a new one.
        let calls = |gaps: &[Gap]| gaps.iter().filter(|it| !matches!(it, Gap::File(_))).count();
        let has_new_call = calls(&gaps) > calls(&old_gaps);
        gaps.retain(|gap| !old_gaps.contains(gap) && (has_new_call || matches!(gap, Gap::File(_))));
    }
    gaps.first().map(Gap::place)
}

/// Fills a check's lists of edges. With `then`, the base's map against the base's code, only what is
/// new is listed.
pub(super) fn compare(
    now: &Links,
    then: Option<&Links>,
    journal: &Journal,
    history: &History,
) -> CheckMap<'static> {
    let (mut unwired, mut unfound) = (unwired(now, &[]), unfound(now));
    if let Some(then) = then {
        let old_id = |id| {
            let former = now.graph.node(id).into_iter().flat_map(Node::previous_ids);
            [id].into_iter().chain(former).find(|it| then.graph.node(it).is_some()).unwrap_or(id)
        };
        let old = self::unwired(then, &[]);
        unwired.retain(|&(source, target), _| !old.contains_key(&(old_id(source), old_id(target))));
        let old: HashSet<_> =
            self::unfound(then).iter().map(|it| (it.edge.source(), it.edge.target())).collect();
        unfound.retain(|it| !old.contains(&(old_id(it.edge.source()), old_id(it.edge.target()))));
    }
    without_removed_by_hand(&mut unwired, now.graph, journal);
    let (mut stale, mut unconfirmed) = (Vec::new(), Vec::new());
    for unfound in unfound.iter().filter(|it| !now.node(it.target).is_archived()) {
        let Unfound { edge, edge_type, .. } = *unfound;
        let [edge_id, source_id, target_id] =
            [edge.id(), edge.source(), edge.target()].map(str::to_owned);
        let hidden_by = if edge.is_from_code() { hidden_by(now, unfound, history) } else { None };
        if edge.is_from_code() && hidden_by.is_none() {
            stale.push(Stale { edge_id, source_id, target_id, edge_type });
        } else {
            unconfirmed.push(Unconfirmed { edge_id, source_id, target_id, edge_type, hidden_by });
        }
    }
    let listed = |((source, target), (edge_type, wire)): ((&str, &str), _)| Unwired {
        source_id: source.to_owned(),
        target_id: target.to_owned(),
        edge_type,
        via: hops(wire),
    };
    CheckMap {
        unwired: unwired.into_iter().map(listed).collect(),
        stale: stale.into(),
        unconfirmed_count: if unconfirmed.is_empty() { None } else { Some(unconfirmed.len()) },
        unconfirmed: Some(unconfirmed.into()),
        ..CheckMap::default()
    }
}

/// What makes the map's edges those of the code. The edges to an archived node that has no code go too.
pub(crate) fn redraw(
    graph: &Graph,
    journal: &Journal,
    workspace: &dyn Workspace,
    base: Option<&str>,
) -> Result<EdgeChanges> {
    let finders = Finders::of(graph);
    if finders.stacks.is_empty() {
        return Ok(EdgeChanges::default());
    }
    let index = workspace.index(finders)?;
    let (links, history) = (Links::new(graph, &index), History::new(workspace, &index, base)?);
    let mut unwired = unwired(&links, &[]);
    without_removed_by_hand(&mut unwired, graph, journal);
    let mut stale = unfound(&links);
    stale.retain(|it| {
        it.edge.is_from_code()
            && (links.node(it.target).is_archived() || hidden_by(&links, it, &history).is_none())
    });
    Ok(EdgeChanges {
        added: unwired
            .into_iter()
            .map(|((source, target), it)| (source.to_owned(), target.to_owned(), it.0))
            .collect(),
        stale: stale.iter().map(|it| it.edge.id().to_owned()).collect(),
    })
}

/// The shortest chain of places from one node's code to another's, if the code has that edge.
pub(super) fn evidence(index: &Index, source: &Node, target: &Node) -> Option<Vec<Hop>> {
    let [sources, targets] = [source, target].map(|node| NodeCode::of(node, index));
    evidence_between(index, &sources, &targets)
}

pub(super) fn evidence_between(
    index: &Index,
    source: &NodeCode,
    target: &NodeCode,
) -> Option<Vec<Hop>> {
    let pairs =
        source.items().flat_map(|source| target.items().map(move |target| (source, target)));
    let wires =
        pairs.filter_map(|pair| index.items.wires.get(&pair)).map(|&it| &index.reading.wires[it]);
    wires.min_by_key(|wire| wire.via.len()).map(hops)
}

fn hops(wire: &Wire) -> Vec<Hop> {
    let hop = |it: &super::reading::Hop| Hop {
        path: it.path.clone(),
        line: it.line as usize,
        symbol: it.symbol.clone(),
    };
    wire.via.iter().map(hop).collect()
}
