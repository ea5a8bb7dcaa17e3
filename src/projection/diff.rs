//! What differs between two states of a map. It compares the snapshots, so it needs no events.

use foldhash::HashSet;
use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::error::shortened;
use crate::model::canonical::{fingerprint, same};
use crate::model::event::{
    BACKLOG_RESOLVED, DELIVERABLE_SHIPPED, IDEA_PROPOSED, RELEASE_TAGGED, REQUEST_FILED,
};
use crate::model::metadata::{CODE_NAMES, CODE_PATHS, REFS, TEST_NAMES, VALUES};
use crate::model::project::{CODE_RULES, CODE_STACKS, MAPS, PRODUCTS};
use crate::model::results::{ChangedNode, FieldChange, Summary};
use crate::model::{Event, Graph, Json, Node, Object, ProductMap};

const MAX_VALUE_CHARACTERS: usize = 200;
/// The lists whose order means nothing, by the last part of their field.
const SETS: [&str; 11] = [
    "platforms",
    VALUES,
    REFS,
    "evidence",
    CODE_PATHS,
    CODE_NAMES,
    TEST_NAMES,
    CODE_RULES,
    CODE_STACKS,
    MAPS,
    PRODUCTS,
];

#[derive(Serialize)]
pub(crate) struct Diff {
    pub added: Vec<Summary>,
    pub removed: Vec<Summary>,
    pub changed: Vec<ChangedNode>,
    pub edges_added: Vec<Triple>,
    pub edges_removed: Vec<Triple>,
    pub project: Vec<FieldChange>,
    pub events: Vec<Event>,
}

/// An edge as its source, its type and its target.
pub(crate) type Triple = [String; 3];

pub(crate) fn diff(from: &ProductMap, to: &ProductMap) -> Diff {
    let (old, new) = (from.graph(), to.graph());
    let only_in = |one: &Graph, other: &Graph| {
        let nodes = distinct(one).filter(|node| other.node(node.id()).is_none());
        nodes.map(summary).collect()
    };
    let changed = distinct(new).filter_map(|node| {
        let changes = field_changes(old.node(node.id())?.to_object(), node.to_object());
        let [id, title, species] =
            [node.id(), node.title(), node.species_name()].map(str::to_owned);
        if changes.is_empty() { None } else { Some(ChangedNode { id, title, species, changes }) }
    });
    let (old_edges, new_edges) = (triples(old), triples(new));
    let known: HashSet<&str> = from.journal().stored().iter().map(Event::id).collect();
    let is_news = |event: &&Event| {
        let is_told =
            [DELIVERABLE_SHIPPED, RELEASE_TAGGED, IDEA_PROPOSED, REQUEST_FILED, BACKLOG_RESOLVED]
                .contains(&event.kind());
        (is_told || event.is_in_family("quality")) && !known.contains(event.id())
    };
    Diff {
        added: only_in(new, old),
        removed: only_in(old, new),
        changed: changed.collect(),
        edges_added: new_edges.difference(&old_edges).map(|it| it.map(str::to_owned)).collect(),
        edges_removed: old_edges.difference(&new_edges).map(|it| it.map(str::to_owned)).collect(),
        project: field_changes(old.project().to_object(), new.project().to_object()),
        events: to.journal().ordered().iter().filter(is_news).map(Event::listed).collect(),
    }
}

fn summary(node: &Node) -> Summary {
    let [id, title, species, status] =
        [node.id(), node.title(), node.species_name(), node.status_name()].map(str::to_owned);
    let platforms = node.list("platforms").to_vec();
    Summary { id, title, species, status, platforms, ..Summary::default() }
}

/// Of two nodes with one id, the first counts, as it does everywhere.
fn distinct(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.nodes().iter().unique_by(|node| node.id())
}

fn triples(graph: &Graph) -> IndexSet<[&str; 3]> {
    graph.edges().iter().map(|edge| [edge.source(), edge.type_name(), edge.target()]).collect()
}

pub(crate) fn field_changes(mut old: Object, mut new: Object) -> Vec<FieldChange> {
    // These are bookkeeping, and say nothing about the product.
    for key in ["project_id", "created_at", "updated_at"] {
        old.shift_remove(key);
        new.shift_remove(key);
    }
    let mut changes = Vec::new();
    compare("", Some(&old.into()), Some(&new.into()), &mut changes);
    changes
}

/// Objects are compared key by key. A null or an empty object is the same as nothing.
fn compare(field: &str, old: Option<&Value>, new: Option<&Value>, changes: &mut Vec<FieldChange>) {
    let [old, new] = [old, new].map(|value| value.filter(|value| !value.is_null()));
    if old == new {
        return;
    }
    if old.is_none_or(Value::is_object) && new.is_none_or(Value::is_object) {
        let objects = [old, new].into_iter().flatten().filter_map(Value::as_object);
        for key in objects.flat_map(Object::keys).unique() {
            let inner = if field.is_empty() { key.clone() } else { format!("{field}.{key}") };
            compare(&inner, old.field(key), new.field(key), changes);
        }
        return;
    }
    let is_set = SETS.contains(&field.rsplit('.').next().unwrap_or(field));
    let is_reordered = is_set && members(old).is_some() && members(old) == members(new);
    if !is_reordered && !same(old, new) {
        let (from, to) = (old.map(|it| brief(it, new)), new.map(|it| brief(it, old)));
        changes.push(FieldChange { field: shortened(field, MAX_VALUE_CHARACTERS), from, to });
    }
}

fn members(list: Option<&Value>) -> Option<HashSet<Vec<u8>>> {
    match list {
        Some(list) => Some(list.as_array()?.iter().map(fingerprint).collect()),
        None => Some(HashSet::default()),
    }
}

/// A long value as text, from a little before the place where it first differs from the other.
fn brief(value: &Value, other: Option<&Value>) -> Value {
    const LEAD: usize = 40;
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let (own, other) = (text(value), other.map(text).unwrap_or_default());
    if own.chars().count() <= MAX_VALUE_CHARACTERS {
        return value.clone();
    }
    let shared = own.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let skipped = shared.saturating_sub(LEAD);
    let rest: String = own.chars().skip(skipped).collect();
    let mark = if skipped > 0 { "…" } else { "" };
    format!("{mark}{}", shortened(&rest, MAX_VALUE_CHARACTERS)).into()
}
