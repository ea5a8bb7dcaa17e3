//! `diagram`: a Mermaid flowchart, ready to paste into a pull request.

use clap::Args;

use super::Options;
use super::terminal::{complain, counted, print};
use crate::error::Result;
use crate::model::args::DrawDiagram;
use crate::render::markdown;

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
    pub fn run(&self, options: &Options) -> Result<()> {
        let asked = DrawDiagram { id: self.id.clone(), depth: self.depth, trace: self.trace };
        let drawn = options.client()?.ask(asked)?;
        if let Some(count) = drawn.navigation_count {
            let nodes = counted(count, "node");
            complain(&format!("Left out {nodes} that only a link between screens reaches."));
        }
        let chart = drawn.mermaid;
        print(&if self.bare { chart } else { markdown::mermaid_block(&chart) });
        Ok(())
    }
}
