//! The Changes view: what the map's diff says, with a rename told as one change.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use minijinja::{Value, context};
use serde::Serialize;

use super::data::Named;
use super::drawing::{Card, Drawing, Line, Mark};
use super::edits::{self, Edit};
use super::templates::shown;
use super::{history, words};
use crate::error::Result;
use crate::model::{EdgeType, Graph, Node, ProductMap, Species};
use crate::projection::diff::{Diff, Triple, diff, field_changes};

/// A larger picture is a tangle, and tells a reviewer nothing.
const MOST_DRAWN: usize = 24;
const MOST_LINES_DRAWN: usize = 48;

pub(super) struct Changes<'a> {
    /// What the template knows as `diff`.
    pub shown: Value,
    pub picture: Option<Drawing<'a>>,
}

#[derive(Serialize)]
struct Changed<'a> {
    id: &'a str,
    species: &'a str,
    is_renamed: bool,
    edits: Vec<Edit>,
}

/// All that one node has begun or ceased to do to others in one way.
#[derive(Serialize)]
struct Wiring<'a> {
    source: Party<'a>,
    mark: Mark,
    verb: String,
    targets: Vec<Party<'a>>,
    /// The tables that newly called endpoints query.
    tables: IndexSet<&'a str>,
}

/// An id and a title, since the node may be gone.
type Party<'a> = (&'a str, &'a str);

struct Comparison<'a> {
    old: &'a Graph,
    new: &'a Graph,
    /// By its old id, the new id of each renamed node.
    renames: HashMap<&'a str, &'a str>,
}

impl<'a> Changes<'a> {
    pub fn of(from: &'a ProductMap, to: &'a ProductMap) -> Result<Self> {
        let (diff, old, new) = (diff(from, to), from.graph(), to.graph());
        let mut comparison = Comparison { old, new, renames: HashMap::default() };
        let (mut added, mut pairs) = (Vec::new(), Vec::new());
        for node in diff.added.iter().filter_map(|it| new.node(&it.id)) {
            let gone = node.previous_ids().filter(|id| new.node(id).is_none());
            if let Some(before) = gone.filter_map(|id| old.node(id)).next() {
                comparison.renames.insert(before.id(), node.id());
                pairs.push((before, node));
            } else {
                added.push((node.id(), node.species_name()));
            }
        }
        pairs.extend(diff.changed.iter().filter_map(|it| old.node(&it.id).zip(new.node(&it.id))));
        let changed: Vec<Changed> =
            pairs.into_iter().filter_map(|it| comparison.changed(it)).collect();
        let removed = diff.removed.iter().filter_map(|it| old.node(&it.id));
        let removed: Vec<&Node> =
            removed.filter(|it| !comparison.renames.contains_key(it.id())).collect();
        let edges = comparison.edges(&diff);

        let mut marks: IndexMap<&str, Mark> =
            added.iter().map(|(id, _)| (*id, Mark::Added)).collect();
        marks.extend(removed.iter().map(|node| (node.id(), Mark::Removed)));
        marks.extend(changed.iter().map(|node| (node.id, Mark::Changed)));
        let projects = || [old, new].map(|graph| graph.project().to_object());
        let project = diff.project.iter().map(|change| edits::of_field(projects(), change));
        let told: HashSet<&str> = diff.events.iter().map(|event| event.id()).collect();
        let events = to.journal().ordered().iter().positions(|event| told.contains(event.id()));
        let removed = removed.iter().map(|node| {
            let merged_into = new.current(node.id()).map(Node::id);
            context! { title => node.title(), species => node.species_name(), merged_into }
        });
        let drawn = comparison.drawn(&marks, &edges);
        let shown = context! {
            added => shown(&added),
            renamed => changed.iter().filter(|node| node.is_renamed).count(),
            changed => shown(&changed),
            removed => Value::from_iter(removed),
            project => shown(&project.collect_vec()),
            links_added => edges.iter().filter(|(_, mark)| *mark == Mark::Added).count(),
            links_removed => edges.iter().filter(|(_, mark)| *mark == Mark::Removed).count(),
            wiring => shown(&comparison.wiring(&edges)),
            events => history::runs(events),
            has_picture => !drawn.is_empty(),
            most_drawn => if drawn.len() == MOST_DRAWN { MOST_DRAWN } else { 0 },
        };
        let picture =
            if drawn.is_empty() { None } else { Some(comparison.picture(&drawn, &marks, &edges)?) };
        Ok(Self { shown, picture })
    }
}

/// An edge's source, type and target, with what became of it.
type MarkedEdge<'a> = ([&'a str; 3], Mark);

impl<'a> Comparison<'a> {
    fn changed(&self, (before, after): (&Node, &'a Node)) -> Option<Changed<'a>> {
        let changes = field_changes(before.to_object(), after.to_object());
        let nodes = [(self.old, before), (self.new, after)];
        let mut edits: Vec<Edit> =
            changes.iter().filter_map(|it| edits::of_node(nodes, it)).collect();
        let has_new_id = before.id() != after.id();
        if has_new_id && before.title() == after.title() {
            let sentence = "Its id was renamed, and its title stays.".to_owned();
            edits.insert(0, Edit::Said { sentence });
        }
        if edits.is_empty() {
            return None;
        }
        let is_renamed = has_new_id || before.title() != after.title();
        Some(Changed { id: after.id(), species: after.species_name(), is_renamed, edits })
    }

    /// The edges that came and went, but for those that only followed a rename.
    fn edges(&self, diff: &Diff) -> Vec<MarkedEdge<'a>> {
        let listed = |graph: &'a Graph, list: &[Triple]| -> IndexSet<[&'a str; 3]> {
            let list: HashSet<[&str; 3]> =
                list.iter().map(|it| it.each_ref().map(String::as_str)).collect();
            let today = |id| self.renames.get(id).copied().unwrap_or(id);
            let edges = graph.edges().iter().map(|it| [it.source(), it.type_name(), it.target()]);
            let edges = edges.filter(|edge| list.contains(edge));
            edges.map(|[source, kind, target]| [today(source), kind, today(target)]).collect()
        };
        let (added, removed) =
            (listed(self.new, &diff.edges_added), listed(self.old, &diff.edges_removed));
        let came = added.difference(&removed).map(|edge| (*edge, Mark::Added));
        came.chain(removed.difference(&added).map(|edge| (*edge, Mark::Removed))).collect()
    }

    fn party(&self, id: &'a str) -> Party<'a> {
        (id, self.new.node(id).or(self.old.node(id)).map_or(id, Node::title))
    }

    fn wiring(&self, edges: &[MarkedEdge<'a>]) -> Vec<Wiring<'a>> {
        let mut sentences = IndexMap::<_, Wiring>::new();
        for &([source, kind, target], mark) in edges {
            let sentence =
                sentences.entry((source, kind, mark == Mark::Added)).or_insert_with(|| {
                    let [verb, _] =
                        words::relation(kind, Species::of_id(source) == Some(Species::View));
                    Wiring {
                        source: self.party(source),
                        mark,
                        verb,
                        targets: Vec::new(),
                        tables: IndexSet::new(),
                    }
                });
            sentence.targets.push(self.party(target));
            if mark == Mark::Added
                && let Some(endpoint) = self.new.position(target)
            {
                let tables = self.new.targets(endpoint, EdgeType::Queries);
                sentence.tables.extend(tables.map(|table| self.new.nodes()[table].id()));
            }
        }
        sentences.into_values().collect()
    }

    /// The nodes that changed and the ends of the edges that did, and then a few of their neighbours.
    fn drawn(
        &self,
        marks: &IndexMap<&'a str, Mark>,
        edges: &[MarkedEdge<'a>],
    ) -> IndexSet<&'a str> {
        let mut ids: IndexSet<&str> = marks.keys().copied().collect();
        ids.extend(edges.iter().flat_map(|&([source, _, target], _)| [source, target]));
        let room = ids.len().clamp(MOST_DRAWN / 2, MOST_DRAWN);
        for position in marks.keys().take(room).filter_map(|id| self.new.position(id)) {
            let others = self.new.links(position).filter_map(|link| link.other).take(3);
            ids.extend(others.map(|other| self.new.nodes()[other].id()));
        }
        ids.truncate(room);
        ids
    }

    fn picture(
        &self,
        drawn: &IndexSet<&'a str>,
        marks: &IndexMap<&str, Mark>,
        edges: &[MarkedEdge],
    ) -> Result<Drawing<'a>> {
        let card = |&id: &&'a str| {
            let (_, title) = self.party(id);
            let node = self.new.position(id).map_or(Named::Text(title), Named::Node);
            Card::new(node, title, marks.get(id).copied())
        };
        let changed = edges.iter().map(|&([source, _, target], mark)| (source, target, Some(mark)));
        let kept = self.new.edges().iter().map(|edge| (edge.source(), edge.target(), None));
        let lines = changed.chain(kept).filter_map(|(source, target, mark)| {
            Some(([drawn.get_index_of(source)?, drawn.get_index_of(target)?], mark))
        });
        let lines = lines.filter(|([from, to], _)| from != to).unique_by(|(ends, _)| *ends);
        let lines = lines.take(MOST_LINES_DRAWN).map(|(ends, mark)| Line::new(ends, mark));
        Drawing::of(drawn.iter().map(card).collect(), lines.collect())
    }
}
