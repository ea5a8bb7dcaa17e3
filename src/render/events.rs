//! An event of the journal as a sentence. The sentence is plain text, and holds the map's own words.

use crate::model::event::*;
use crate::model::{Event, Graph};

/// Nodes are called by their titles where the graph still has them.
pub(crate) fn sentence(event: &Event, graph: &Graph) -> String {
    let field = |key| event.text(key).unwrap_or("?");
    let named = |id: &str| graph.node(id).map_or(id, |node| node.title()).to_owned();
    let node = named(field("node_id"));
    let on_platform = event.platform().map(|it| format!(" on {it}")).unwrap_or_default();
    let criterion = format!("{} on {}", field("criterion_id"), field("surface"));
    let title_or = |other: &str| event.text("title").unwrap_or(other).to_owned();
    let finding = field("finding_id");
    match event.kind() {
        NODE_CREATED => format!("Added the {} {}", field("species"), title_or(&node)),
        NODE_UPDATED => format!("Changed {} of {node}", changed(event)),
        NODE_STATUS_CHANGED | DECISION_STATUS_CHANGED => {
            format!("Moved {node} from {} to {}{on_platform}", field("from"), field("to"))
        }
        NODE_DELETED => format!("Removed {}", field("node_id")),
        EDGE_ADDED if event.text("source_id").is_some() => {
            let (source, target) = (named(field("source_id")), named(field("target_id")));
            format!("Linked: {source} {} {target}", field("edge_type"))
        }
        EDGE_ADDED => format!("Added the edge {}", field("edge_id")),
        EDGE_REMOVED => format!("Removed the edge {}", field("edge_id")),
        REF_ADDED => format!("Added the reference {} to {node}", field("ref_id")),
        REF_REMOVED => format!("Removed the reference {} from {node}", field("ref_id")),
        REF_STATUS_CHANGED => {
            format!("The reference {} of {node} became {}", field("ref_id"), field("to"))
        }
        IDEA_PROPOSED => format!("Proposed the idea: {}", field("title")),
        REQUEST_FILED => format!("Filed the request: {}", field("title")),
        BACKLOG_RESOLVED => {
            let reason =
                event.text("reason").map(|reason| format!(": {reason}")).unwrap_or_default();
            format!("Closed a backlog entry as {}{reason}", field("outcome"))
        }
        FINDING_UPDATED => format!("Changed {} of the finding {finding}", changed(event)),
        BASELINE => "Took in what the journal had not recorded".to_owned(),
        RELEASE_TAGGED => format!("Released {}{on_platform}", field("version")),
        DELIVERABLE_SHIPPED => {
            format!("Shipped{on_platform}: {}", title_or(field("deliverable_id")))
        }
        PROJECT_UPDATED => format!("Changed {} of the project", changed(event)),
        AUDIT_COMPLETED => format!("Recorded the audit {}", field("audit_id")),
        FINDING_OPENED => format!("Opened the finding {finding}: {}", title_or(&criterion)),
        FINDING_RESOLVED => format!("Resolved the finding {finding}"),
        FINDING_ACCEPTED => format!("Accepted the risk of the finding {finding}"),
        SIGNAL_TRIPPED => format!("A signal of {criterion} tripped"),
        other if event.node_id().is_some() => format!("{other}: {node}"),
        other => other.to_owned(),
    }
}

fn changed(event: &Event) -> String {
    let names: Vec<&str> =
        event.texts("fields").map(|it| it.strip_prefix("metadata.").unwrap_or(it)).collect();
    if names.is_empty() { "something".to_owned() } else { names.join(", ") }
}

/// What a node's neighbours across one type of edge are to it, as a heading.
pub fn relation(edge_type: &str, is_outgoing: bool) -> String {
    let mut words = match (edge_type, is_outgoing) {
        (_, true) => edge_type.to_owned(),
        ("composes", false) => "part of".to_owned(),
        ("queries", false) => "queried by".to_owned(),
        (_, false) => {
            let stem =
                edge_type.strip_suffix("es").or(edge_type.strip_suffix('s')).unwrap_or(edge_type);
            format!("{stem}ed by")
        }
    };
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}
