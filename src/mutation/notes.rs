//! What a caller should hear about a write that is valid, but may not do what they meant.

use foldhash::HashSet;
use itertools::Itertools;

use super::Draft;
use crate::error::quoted;
use crate::model::code_link::link_faults;
use crate::model::metadata::KNOWN;
use crate::model::{EdgeType, Node, Species, Status, Word, ids};
use crate::projection::statuses;

const MOST_EDGES_NAMED: usize = 10;

pub(super) fn on_creation(draft: &Draft, node: &Node, id_is_derived: bool) -> Option<String> {
    let suffixed = if id_is_derived { suffixed_id(node) } else { None };
    let notes =
        [suffixed, twin_id(draft, node), misspelt_keys(None, node), misshapen_links(None, node)];
    joined(notes.into_iter().flatten())
}

pub(super) fn on_update(draft: &Draft, old: &Node, new: &Node) -> Option<String> {
    let notes = [
        if is_archived_everywhere(new) && !is_archived_everywhere(old) {
            still_in_use(draft, new.id())
        } else {
            None
        },
        leftover_edges(draft, old, new),
        cleared_description(old, new),
        overridden_status(draft, old, new),
        misspelt_keys(Some(old), new),
        misshapen_links(Some(old), new),
    ];
    joined(notes.into_iter().flatten())
}

/// By its own status, or by that on each of its platforms.
fn is_archived_everywhere(node: &Node) -> bool {
    let status = node.platform_statuses().map(|(_, status)| status).all_equal_value();
    node.is_archived() || status.is_ok_and(|it| it == Status::Archived.as_str())
}

/// The sentences as one note, unless there are none.
pub(super) fn joined(sentences: impl Iterator<Item = String>) -> Option<String> {
    sentences.reduce(|all, next| format!("{all} {next}"))
}

/// The live nodes that still call, query, display or compose one that is about to go.
pub(super) fn still_in_use(draft: &Draft, id: &str) -> Option<String> {
    let uses = [EdgeType::Calls, EdgeType::Queries, EdgeType::Displays, EdgeType::Composes];
    let is_live = |node: &Node| {
        let statuses = node.platform_statuses().map(|(_, status)| status);
        !is_archived_everywhere(node)
            && statuses.chain([node.status_name()]).any(|it| it == Status::Live.as_str())
    };
    let edges =
        draft.edges_at(id).filter(|it| it.source() != id && uses.iter().any(|kind| it.is(*kind)));
    let users = edges.filter(|it| draft.node(it.source()).is_some_and(is_live)).collect_vec();
    if users.is_empty() {
        return None;
    }
    let named = users
        .iter()
        .take(MOST_EDGES_NAMED)
        .map(|it| format!("{} {} it", quoted(it.source()), it.type_name()))
        .join(", ");
    let more = users.len().saturating_sub(MOST_EDGES_NAMED);
    let more = if more > 0 { format!(", and {more} more") } else { String::new() };
    Some(format!(
        "The map had it in use by live nodes: {named}{more}. Make sure that they work without it."
    ))
}

fn twin_id(draft: &Draft, new: &Node) -> Option<String> {
    let mut others = draft.all_nodes().map(Node::id).filter(|id| *id != new.id());
    let twin = others.find(|id| id.eq_ignore_ascii_case(new.id()))?;
    Some(format!("{} exists too, and differs from this id only in letter case.", quoted(twin)))
}

/// A covered view takes its status from its acceptances, whatever its own says.
fn overridden_status(draft: &Draft, old: &Node, new: &Node) -> Option<String> {
    let is_written =
        old.status_name() != new.status_name() || old.status_overrides() != new.status_overrides();
    if !is_written || !new.is(Species::View) {
        return None;
    }
    let covering = draft.edges_at(new.id()).filter(|edge| edge.is(EdgeType::Covers));
    let acceptances: Vec<&Node> = covering.filter_map(|edge| draft.node(edge.source())).collect();
    let differing = statuses::under(new, &acceptances)
        .filter(|(platform, status)| new.status_on(platform) != Some(status))
        .map(|(platform, status)| format!("{status} on {platform}"))
        .reduce(|all, next| format!("{all}, {next}"))?;
    Some(format!(
        "Its acceptances decide its status, so it counts as {differing}. Update them to change that."
    ))
}

/// A note on the `composes` edges whose playlist entries are gone. Such an edge stays, since a
/// flow may compose a node that its playlist doesn't name.
fn leftover_edges(draft: &Draft, old: &Node, new: &Node) -> Option<String> {
    let played = |flow| HashSet::from_iter(Node::playlist_references(flow).iter().map(|it| it.id));
    let dropped = &played(old) - &played(new);
    if dropped.is_empty() {
        return None;
    }
    let edges = draft.composed_by(new.id()).filter(|edge| dropped.contains(edge.target()));
    let ids = edges.take(MOST_EDGES_NAMED).map(|edge| quoted(edge.id())).join(", ");
    let advice = "Use remove_edge if the flow no longer leads there.";
    (!ids.is_empty())
        .then(|| format!("Steps left the playlist, but their edges stay: {ids}. {advice}"))
}

/// A note if the id got a suffix. A later change of the batch may name the plain id, and would then
/// reach the older node.
fn suffixed_id(node: &Node) -> Option<String> {
    let plain = ids::node(node.species()?, node.title(), |_| false);
    if plain == node.id() {
        return None;
    }
    Some(format!("{} exists already, so this node is {}.", quoted(&plain), quoted(node.id())))
}

/// Metadata is free-form, so a near miss is stored as it is, and has no effect.
fn misspelt_keys(old: Option<&Node>, new: &Node) -> Option<String> {
    let is_near = |key: &str, known: &str| {
        let [key, known] = [key, known].map(|it| it.trim_end_matches("es").trim_end_matches('s'));
        ids::is_same_key(key.trim_end_matches('e'), known.trim_end_matches('e'))
            || (known.len() > 7 && strsim::osa_distance(key, known) == 1)
    };
    let given = new.metadata()?.iter().filter(|(key, value)| {
        key.len() < 40
            && !KNOWN.contains(&key.as_str())
            && old.and_then(|old| old.meta(key)) != Some(value)
    });
    let sentences = given.filter_map(|(key, _)| {
        let known = KNOWN.iter().find(|known| is_near(key, known))?;
        Some(format!("metadata.{key} was stored, but has no effect. The key is {known}."))
    });
    joined(sentences.take(5))
}

fn cleared_description(old: &Node, new: &Node) -> Option<String> {
    let (Some(was), None) = (old.description(), new.description()) else { return None };
    Some(format!("The description was cleared. It was {}.", quoted(was)))
}

fn misshapen_links(old: Option<&Node>, new: &Node) -> Option<String> {
    let known = old.and_then(Node::metadata).map(link_faults).unwrap_or_default();
    let fault = link_faults(new.metadata()?).into_iter().find(|fault| !known.contains(fault));
    fault.map(|(_, sentence)| sentence)
}
