//! Carrying what names a node over to its new id.

use foldhash::HashMap;
use serde_json::Value;

use super::metadata::{BLOCKED_BY, PLAYLIST};
use super::project::{MAPS, PRODUCTS};
use super::{Edge, Node, ids, playlist};

/// The new id for each old one. They apply all at once, so two nodes can swap ids.
#[derive(Default)]
pub(crate) struct Renames<'a>(pub HashMap<&'a str, &'a str>);

impl<'a> Renames<'a> {
    pub fn id<'b>(&'b self, id: &'b str) -> &'b str {
        self.0.get(id).copied().unwrap_or(id)
    }

    /// The node with its playlist and its `blocked_by` changed, if they name an old id.
    pub fn references(&self, node: &Node) -> Option<Node> {
        let blocker = node.blocked_by().and_then(|cause| self.0.get(cause.trim()));
        let plays_one = node.playlist_references().iter().any(|it| self.0.contains_key(it.id));
        if blocker.is_none() && !plays_one {
            return None;
        }
        let mut metadata = node.metadata()?.clone();
        metadata.extend(blocker.map(|id| (BLOCKED_BY.to_owned(), Value::from(*id))));
        if let Some(playlist) = metadata.get_mut(PLAYLIST) {
            playlist::redirect(playlist, |id| self.id(id).to_owned());
        }
        Some(Node(node.with("metadata", metadata)))
    }

    /// The edge between the new ids, unless its two ends have become one node.
    pub fn edge(&self, edge: &Edge) -> Option<Edge> {
        let (source, target) = (self.id(edge.source()), self.id(edge.target()));
        if source == target && edge.source() != edge.target() {
            return None;
        }
        let moved = edge.with("id", ids::edge(source, target));
        Some(Edge(moved.with("source_id", source).with("target_id", target)))
    }

    /// Changes the roots of a project, its saved maps and its products, and names the changed fields.
    pub fn roots(&self, project: &mut Value) -> Vec<String> {
        let redirect = |holder: &mut Value| {
            let root = holder.get_mut("root_node_id")?;
            *root = (*self.0.get(root.as_str()?)?).into();
            Some(())
        };
        let mut fields = Vec::new();
        for key in [MAPS, PRODUCTS] {
            if let Some(Value::Array(list)) = project.pointer_mut(&format!("/metadata/{key}"))
                && list.iter_mut().filter_map(redirect).count() > 0
            {
                fields.push(format!("metadata.{key}"));
            }
        }
        if redirect(project).is_some() {
            fields.push("root_node_id".to_owned());
        }
        fields
    }
}
