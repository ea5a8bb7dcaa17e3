//! Follows each side's renames, which `previous_ids` tells of. The base and the other side are given
//! the new ids first, and then the three merge as if the nodes had always had them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::contested::Contested;
use super::values::Merger;
use super::{Side, Three};
use crate::error::quoted;
use crate::model::{Bundle, Graph, Node, Project, Renames};

struct Rename<'a> {
    side: Side,
    old: &'a str,
    new: &'a str,
    /// The id that the node has on the other side.
    there: &'a str,
}

/// The three versions under the new ids. A rename that can't be followed goes into `contested`.
pub(super) fn follow(
    merger: &mut Merger,
    graphs: Three<&Graph>,
    contested: &mut Contested,
) -> Three<Graph> {
    let mut renames = uncontested(graphs, contested);
    // Of several nodes that became one, the survivor is the one that had its id, or else its title.
    let title = |graph: &Graph, id| graph.node(id).map(|node| node.title().to_owned());
    renames.sort_by_key(|it| title(graphs[0], it.old) != title(it.side.of(graphs), it.new));
    let mut moves = <Three<Renames>>::default();
    for rename in &renames {
        moves[0].0.insert(rename.old, rename.new);
        if rename.there != rename.new {
            rename.side.other().of(moves.each_mut()).0.insert(rename.there, rename.new);
        }
    }
    let (mut survivors, mut folds) = (HashMap::default(), Vec::new());
    for rename @ &Rename { old, new, .. } in &renames {
        let stays = graphs[0].node(new).is_some() && !moves[0].0.contains_key(new);
        if stays || *survivors.entry(new).or_insert(old) != old {
            folds.push(rename);
        }
    }
    let mut bundles = [0, 1, 2].map(|at| with_references_moved(graphs[at], &moves[at]));

    // What the other side changed in a node that was folded away is a change to the survivor.
    let mut folded = <Three<HashSet<&str>>>::default();
    for &Rename { side, old, new, there } in folds {
        folded[0].insert(old);
        if there == new {
            continue;
        }
        side.other().of(folded.each_mut()).insert(there);
        let ids = side.of([[old; 3], [old, new, there], [old, there, new]]);
        let places = [0, 1, 2].map(|at| graphs[at].position(ids[at]));
        let nodes = [0, 1, 2].map(|at| Some(bundles[at].nodes[places[at]?].with("id", new)));
        let nodes = nodes.map(|node| Some(node?.to_value()));
        let owner = format!("Node {}, which {side} folded into {}", quoted(old), quoted(new));
        let merged = merger.value(&owner, "", nodes.each_ref().map(Option::as_ref));
        if let Some((place, node)) = side.of(places).zip(merged) {
            side.of(bundles.each_mut()).nodes[place] = node.into();
        }
    }
    for ((bundle, moves), folded) in bundles.iter_mut().zip(&moves).zip(&folded) {
        bundle.nodes.retain(|node| !folded.contains(node.id()));
        for node in bundle.nodes.iter_mut().filter(|node| moves.0.contains_key(node.id())) {
            *node = Node(node.with("id", moves.id(node.id())));
        }
    }
    bundles.map(Graph::new)
}

fn uncontested<'a>(graphs: Three<&'a Graph>, contested: &mut Contested) -> Vec<Rename<'a>> {
    let (base, successors) = (graphs[0], graphs.map(|graph| successors(graphs[0], graph)));
    let had = |graph: &Graph, id, old| {
        graph.node(id).is_some_and(|node| node.previous_ids().any(|it| it == old))
    };
    let mut renames = Vec::new();
    for side in [Side::Ours, Side::Theirs] {
        let (other, others) = side.other().of([0, 1, 2].map(|at| (graphs[at], &successors[at])));
        for (&old, &new) in side.of(successors.each_ref()) {
            let there = others.get(old).copied().unwrap_or(old);
            let is_in_line = there == old || there == new || had(side.of(graphs), new, there);
            if !is_in_line && had(other, there, new) {
                // The other side made this rename too, and then another, which is the one to follow.
                continue;
            }
            let is_new_id_as_it_was =
                other.node(new).is_some() == base.node(new).is_some() && !others.contains_key(new);
            let objection = if other.node(there).is_none() {
                "deleted it".to_owned()
            } else if !is_in_line {
                format!("renamed it to {}", quoted(there))
            } else if there != new && !is_new_id_as_it_was {
                "added, deleted or renamed a node of that id".to_owned()
            } else {
                renames.push(Rename { side, old, new, there });
                continue;
            };
            let (shown, other) = (quoted(new), side.other());
            contested.add(old, format!("{side} renamed it to {shown}, but {other} {objection}"));
            contested.ids.extend([new, there].map(str::to_owned));
        }
    }
    // A rename that involves a contested id is settled along with it.
    loop {
        let ids = |it: &Rename<'a>| [it.old, it.new, it.there];
        let involved = renames.extract_if(.., |it| ids(it).iter().any(|id| contested.has(id)));
        let involved: Vec<&str> = involved.flat_map(|it| ids(&it)).collect();
        if involved.is_empty() {
            return renames;
        }
        contested.ids.extend(involved.into_iter().map(str::to_owned));
    }
}

/// For each of the base's nodes that has another id on this side, that id.
fn successors<'a>(base: &'a Graph, side: &'a Graph) -> BTreeMap<&'a str, &'a str> {
    let mut successors = BTreeMap::new();
    // A revert takes a rename back, and a picked commit may go to a branch that never had it.
    for node in base.nodes().iter().filter(|node| side.node(node.id()).is_none()) {
        let is_back = |old: &&str| {
            base.node(old).is_none() && side.node(old).is_some_and(|it| it.title() == node.title())
        };
        successors.extend(node.previous_ids().find(is_back).map(|old| (node.id(), old)));
    }
    for (place, node) in side.nodes().iter().enumerate() {
        // In a damaged map, a node may lack an id of its own.
        if node.previous_ids().next().is_none() || side.position(node.id()) != Some(place) {
            continue;
        }
        // An id that the node had given up before the base is another node's by now.
        let earlier = node.previous_ids().chain([node.id()]).filter_map(|id| base.node(id));
        let given_up: HashSet<&str> = earlier.flat_map(Node::previous_ids).collect();
        for old in node.previous_ids().filter(|old| *old != node.id() && !given_up.contains(old)) {
            if base.node(old).is_some() {
                successors.insert(old, node.id());
            }
        }
    }
    successors
}

/// The bundle with its edges, playlists, roots and `blocked_by` changed as `rename_node` would.
fn with_references_moved(graph: &Graph, moves: &Renames) -> Bundle {
    let mut bundle = graph.bundle().clone();
    if moves.0.is_empty() {
        return bundle;
    }
    for node in &mut bundle.nodes {
        *node = moves.references(node).unwrap_or_else(|| node.clone());
    }
    let is_moved = |end| moves.0.contains_key(end);
    let (moved, kept): (Vec<_>, Vec<_>) =
        graph.edges().iter().partition(|it| is_moved(it.source()) || is_moved(it.target()));
    let mut ids: HashSet<String> = kept.iter().map(|edge| edge.id().to_owned()).collect();
    let moved = moved.into_iter().filter_map(|edge| moves.edge(edge));
    let moved = moved.filter(|edge| ids.insert(edge.id().to_owned()));
    bundle.edges = kept.into_iter().cloned().chain(moved).collect();
    let mut project = bundle.project.to_value();
    moves.roots(&mut project);
    Bundle { project: Project::from(project), ..bundle }
}
