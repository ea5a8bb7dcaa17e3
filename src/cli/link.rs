//! `link`: ties this repository to a hosted project.

use clap::Args;

use super::Options;
use super::terminal::{counted, say, shown_path};
use crate::error::{Result, quoted};
use crate::store::hosted::link::{Linked, link};

#[derive(Args)]
pub(super) struct LinkCommand {
    /// The project's id in the Arkaik account. The token comes from $ARKAIK_TOKEN
    #[arg(value_name = "PROJECT")]
    id: String,

    /// The service. Naming it here lets this user's token go to it [default: $ARKAIK_URL, else the current link's, else https://arkaik.app]
    #[arg(long, value_name = "ORIGIN")]
    url: Option<String>,
}

impl LinkCommand {
    pub fn run(&self, options: &Options) -> Result<()> {
        options.require_writing("link")?;
        let Linked { title, node_count, origin, file } = link(&self.id, self.url.as_deref())?;
        say!(
            "Linked to {} at {origin}, which has {}.",
            quoted(&title),
            counted(node_count, "node")
        );
        say!("Wrote {}. It holds no token, so it can be committed.", shown_path(&file));
        say!("The MCP host must pass ARKAIK_TOKEN to the server.");
        Ok(())
    }
}
