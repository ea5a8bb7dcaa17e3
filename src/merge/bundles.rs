//! Merges the parts of a bundle, each in the way that suits it.

use indexmap::IndexMap;
use serde_json::Value;

use super::contested::Contested;
use super::values::Merger;
use super::{Three, journals, renames};
use crate::error::quoted;
use crate::model::metadata::CODE_NAMES;
use crate::model::{Bundle, Edge, Graph, Json, Node, Record, time};

/// The merged bundle, with each conflict settled for the side that the merger favours.
pub(super) fn merge(merger: &mut Merger, graphs: Three<&Graph>) -> Bundle {
    let mut contested = Contested::default();
    let graphs = renames::follow(merger, graphs, &mut contested);
    let graphs = graphs.each_ref();
    contested.add_deletions(graphs);
    merger.conflicts.extend(contested.conflicts.values().cloned());
    // If one side moved its journal out of the bundle, the other's new events can't stay behind
    // alone: they would hide the sidecar. The journal is a single value then.
    let journals = graphs.map(|graph| graph.bundle().journal.as_deref());
    let both_embed = matches!(journals, [_, Some(_), Some(_)]);

    let mut outlines = graphs.map(|graph| outline(graph.bundle()));
    for (outline, journal) in outlines.iter_mut().zip(journals) {
        if !both_embed && let Some(events) = journal {
            outline["journal"] = events.iter().map(|event| event.to_value()).collect();
        }
    }
    take_later_update(&mut outlines);
    let outline = merger.value("The bundle", "", outlines.each_ref().map(Some));
    let mut merged = Bundle::from(outline.unwrap_or_default());
    if both_embed {
        merged.journal = Some(journals::embedded(journals.map(Option::unwrap_or_default)));
    }

    let nodes = graphs.map(|graph| graph.nodes().iter().map(|node| &node.0));
    let nodes =
        entities(merger, "Node", nodes, |node| node.text("id").is_some_and(|id| contested.has(id)));
    merged.nodes = nodes.into_iter().map(Node).collect();
    let edges = graphs.map(|graph| graph.edges().iter().map(|edge| &edge.0));
    let edges = entities(merger, "Edge", edges, |edge| contested.touches(edge));
    merged.edges = edges.into_iter().map(Edge).collect();

    contested.relink(&mut merged, merger.favoured.of(graphs));
    merged
}

/// The bundle without its nodes, edges and events, which are too many to copy into a tree.
fn outline(bundle: &Bundle) -> Value {
    let mut fields = (*bundle.rest).clone();
    fields.insert("project".to_owned(), bundle.project.to_value());
    fields.extend(["nodes", "edges"].map(|key| (key.to_owned(), Value::Array(Vec::new()))));
    fields.into()
}

/// Other tools stamp `updated_at` on every save, which is no disagreement.
fn take_later_update(outlines: &mut Three<Value>) {
    let stamps = outlines.each_mut().map(|outline| outline.pointer_mut("/project/updated_at"));
    if let [base, Some(Value::String(ours)), Some(Value::String(theirs))] = stamps
        && base.is_none_or(|base| base != ours && base != theirs)
    {
        if (time::instant(ours), &*ours) < (time::instant(theirs), &*theirs) {
            ours.clone_from(theirs)
        } else {
            theirs.clone_from(ours)
        }
    }
}

/// A title that is only a node's route follows the code, so two new ones are no disagreement. The next
/// sync gives the node the route that the merged code has.
fn take_our_route(nodes: &mut Three<Option<Value>>) {
    let route = |node: &Value| {
        let (title, mut names) = (node.text("title")?, node.field("metadata")?.texts(CODE_NAMES));
        // The title may end with its app, as in `GET /health (admin)`.
        let (route, app) = title.split_once(" (").unwrap_or((title, ""));
        if names.any(|it| it == route) && route.contains('/') { Some(app.to_owned()) } else { None }
    };
    if let [Some(base), Some(ours), Some(theirs)] = nodes
        && ours["title"] != base["title"]
        && route(ours).is_some_and(|app| Some(app) == route(theirs))
    {
        theirs["title"] = ours["title"].clone();
    }
}

/// Merges nodes or edges by id. Those that are contested come whole from the favoured side.
fn entities<'a>(
    merger: &mut Merger,
    kind: &str,
    lists: Three<impl Iterator<Item = &'a Record>>,
    is_contested: impl Fn(&Record) -> bool,
) -> Vec<Record> {
    // In a damaged map, several can share an id. They then merge as one value.
    let mut groups = IndexMap::<&str, Three<Vec<&Record>>>::new();
    for (version, list) in lists.into_iter().enumerate() {
        for record in list {
            groups.entry(record.text("id").unwrap_or_default()).or_default()[version].push(record);
        }
    }
    let mut merged = Vec::with_capacity(groups.len());
    for (id, group) in groups {
        if group.iter().flatten().any(|record| is_contested(record)) {
            merged.extend(merger.favoured.of(group).into_iter().cloned());
        } else if let ([], [ours], [theirs]) = (&*group[0], &*group[1], &*group[2])
            && ours.text("title") != theirs.text("title")
        {
            // Titles such as `iOS 设置` and `iOS 登录` give one id, but name two things.
            let [id, ours, theirs] = [Some(id), ours.text("title"), theirs.text("title")]
                .map(|it| quoted(it.unwrap_or_default()));
            merger.conflicts.push(format!(
                "{kind} {id}: each side added a different one, ours titled {ours} and theirs {theirs}. If you keep both, the repair gives the second a free id."
            ));
            merged.extend(merger.favoured.of(group).into_iter().cloned());
        } else if let ([ours], [theirs]) = (&*group[1], &*group[2])
            && ours.is_object()
            && theirs.is_object()
            && ours.fields().eq(theirs.fields())
        {
            // Nearly all are untouched, and need no copy.
            merged.push((*ours).clone());
        } else {
            let mut values = group.map(|records| match records[..] {
                [] => None,
                [only] if only.is_object() => Some(only.to_value()),
                _ => Some(records.iter().map(|record| record.to_value()).collect()),
            });
            take_our_route(&mut values);
            let owner = format!("{kind} {}", quoted(id));
            match merger.value(&owner, "", values.each_ref().map(Option::as_ref)) {
                Some(Value::Array(several)) => merged.extend(several.into_iter().map(Record::from)),
                one => merged.extend(one.map(Record::from)),
            }
        }
    }
    merged
}
