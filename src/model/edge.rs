//! A typed link from one node to another.

use serde_json::json;

use super::{EdgeType, Word, entity, ids};

/// The key that marks an edge which came from the code, and the event by which it left with it.
pub(crate) const FROM_CODE: &str = "from_code";

entity!(Edge: id = "id", source = "source_id", target = "target_id", type_name = "edge_type");

impl Edge {
    pub fn new(project_id: &str, source: &str, target: &str, edge_type: EdgeType) -> Self {
        Self::from(json!({
            "id": ids::edge(source, target),
            "project_id": project_id,
            "source_id": source,
            "target_id": target,
            "edge_type": edge_type,
        }))
    }

    /// The same edge, marked as one that the code has.
    pub(crate) fn marked_as_from_code(&self) -> Self {
        Self(self.with("metadata", json!({FROM_CODE: true})))
    }

    pub(crate) fn is_from_code(&self) -> bool {
        self.field("metadata").is_some_and(|metadata| metadata[FROM_CODE] == true)
    }

    pub fn touches(&self, node_id: &str) -> bool {
        self.source() == node_id || self.target() == node_id
    }

    pub fn edge_type(&self) -> Option<EdgeType> {
        EdgeType::parse(self.type_name())
    }

    pub fn is(&self, edge_type: EdgeType) -> bool {
        self.type_name() == edge_type.as_str()
    }
}
