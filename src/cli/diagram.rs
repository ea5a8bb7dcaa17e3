//! `diagram`: a Mermaid flowchart, ready to paste into a pull request.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Options;
use super::terminal::{print, say};
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::{Json, Node};
use crate::store::Parts;

#[derive(Args)]
pub(super) struct Diagram {
    /// A map's id (journey, system, or a saved one) or a node's id
    #[arg(value_name = "MAP_OR_NODE")]
    id: String,

    /// For a node, how many edges away to go
    #[arg(long, default_value_t = 1)]
    depth: u64,

    /// Leave out the Markdown code fence
    #[arg(long)]
    bare: bool,
}

impl Diagram {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let (id, store) = (self.id.as_str(), &mut *options.store()?);
        let state = store.load(Parts::default())?;
        let graph = state.map.graph();
        let maps: Vec<MapDefinition> = graph.project().maps().collect();
        let chart = if maps.iter().any(|map| map.id() == id) {
            options.ask(store, "get_map", json!({"map_id": id, "format": "mermaid"}))?
        } else if graph.node(id).is_some() {
            let around = json!({"node_id": id, "direction": "both", "depth": self.depth, "format": "mermaid"});
            options.ask(store, "trace_node", around)?
        } else {
            let known =
                maps.iter().map(MapDefinition::id).chain(graph.nodes().iter().map(Node::id));
            return Err(Error::unknown("map or node", id, known));
        };
        let mermaid = chart.text("mermaid").unwrap_or_default();
        if self.bare {
            print(mermaid)
        } else {
            say!("```mermaid\n{mermaid}```")
        }
        Ok(ExitCode::SUCCESS)
    }
}
