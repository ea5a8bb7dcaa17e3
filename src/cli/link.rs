//! `link`: ties this repository to a hosted project.

use std::process::ExitCode;

use clap::Args;

use super::Options;
use super::terminal::{counted, one_line, say, shown_path};
use crate::error::{Result, quoted};
use crate::store::hosted::{HostedStore, Remote, approval, link};
use crate::store::{Parts, Store, discovery};
use crate::validate::require_shape;

#[derive(Args)]
pub(super) struct LinkCommand {
    /// The project's id in the Arkaik account. The token comes from $ARKAIK_TOKEN
    #[arg(value_name = "PROJECT")]
    id: String,

    /// The service [default: $ARKAIK_URL, else the current link's, else https://arkaik.app]
    #[arg(long, value_name = "ORIGIN")]
    url: Option<String>,
}

impl LinkCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        options.require_writing("link")?;
        let file = discovery::link_file()?;
        let remote = Remote::to_link(&self.id, self.url.as_deref(), &file)?;
        let (project, origin) = (remote.project.clone(), remote.origin.clone());
        let state = HostedStore::new(remote).load(Parts::default())?;
        let graph = state.map.graph();
        require_shape(graph)?;
        // Only an origin that the user typed is approved, never one that a link file chose.
        if self.url.as_deref().is_some_and(|url| !url.trim().is_empty()) {
            approval::add(&origin)?;
        }
        link::LinkFile::write(&file, &project, &origin)?;

        let title = one_line(&quoted(graph.project().text("title").unwrap_or(&project)));
        say!("Linked to {title} at {origin}, which has {}.", counted(graph.nodes().len(), "node"));
        say!("Wrote {}. It holds no token, so it can be committed.", shown_path(&file));
        say!("The MCP host must pass ARKAIK_TOKEN to the server.");
        Ok(ExitCode::SUCCESS)
    }
}
