//! `diagram`: a Mermaid flowchart, ready to paste into a pull request.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::Options;
use super::terminal::{complain, counted, print};
use crate::error::{Error, Result};
use crate::model::project::MapDefinition;
use crate::model::{Node, Species};
use crate::projection::{maps, trace};
use crate::render::{markdown, mermaid, playlist};
use crate::store::Parts;
use crate::tools::Settings;
use crate::validate::require_shape;

#[derive(Args)]
pub(super) struct DiagramCommand {
    /// A map's id (journey, system, or a saved one) or a node's id
    #[arg(value_name = "MAP_OR_NODE")]
    id: String,

    /// For a flow, how many levels of sub-flows to open; for another node, how many edges away to go
    #[arg(long, default_value_t = 1)]
    depth: u64,

    /// Draw what the node needs and what breaks with it, without links between screens
    #[arg(long)]
    trace: bool,

    /// Leave out the Markdown code fence
    #[arg(long)]
    bare: bool,
}

impl DiagramCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let (id, store) = (self.id.as_str(), &mut *options.store()?);
        let state = store.load(Parts::default())?;
        let graph = state.map.graph();
        require_shape(graph)?;
        let maps: Vec<MapDefinition> = graph.project().maps().collect();
        let node = graph.current(graph.meant_id(id).as_deref().unwrap_or(id));
        let chart = if maps.iter().any(|map| map.id() == id) {
            mermaid::flowchart(&maps::select(graph, id)?.1)?
        } else if let Some(flow) = node.filter(|node| node.is(Species::Flow) && !self.trace) {
            playlist::flowchart(graph, flow, self.depth)
        } else if let Some(id) = node.map(Node::id) {
            let around = json!({"node_id": id, "direction": "both", "depth": self.depth, "skip_navigation": self.trace});
            let settings = Settings::default();
            let around = settings.admit(store.backend(), "trace_node", around)?.arguments()?;
            if let Some(count) = trace::trace(graph, &around)?.navigation_count {
                complain(&format!(
                    "Left out {} that only a link between screens reaches.",
                    counted(count, "node")
                ));
            }
            mermaid::flowchart(&trace::subgraph(graph, &around)?)?
        } else {
            let known =
                maps.iter().map(MapDefinition::id).chain(graph.nodes().iter().map(Node::id));
            return Err(Error::unknown("map or node", id, known));
        };
        let chart = chart.mermaid;
        print(&if self.bare { chart } else { markdown::mermaid_block(&chart) });
        Ok(ExitCode::SUCCESS)
    }
}
