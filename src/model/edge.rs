//! A typed link from one node to another.

use serde_json::json;

use super::{EdgeType, Word, entity, ids};

entity!(Edge);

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

    pub fn id(&self) -> &str {
        self.text("id").unwrap_or_default()
    }

    pub fn source(&self) -> &str {
        self.text("source_id").unwrap_or_default()
    }

    pub fn target(&self) -> &str {
        self.text("target_id").unwrap_or_default()
    }

    pub fn touches(&self, node_id: &str) -> bool {
        self.source() == node_id || self.target() == node_id
    }

    pub fn type_name(&self) -> &str {
        self.text("edge_type").unwrap_or_default()
    }

    pub fn edge_type(&self) -> Option<EdgeType> {
        EdgeType::parse(self.type_name())
    }

    pub fn is(&self, edge_type: EdgeType) -> bool {
        self.type_name() == edge_type.as_str()
    }
}
