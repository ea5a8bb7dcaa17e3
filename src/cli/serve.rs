//! No command: the MCP server on standard input and output.

use std::io::{self, BufReader, IsTerminal};

use super::{Options, terminal};
use crate::error::{Result, refuse};
use crate::mcp;

pub(super) fn run(options: &Options) -> Result<()> {
    let mut choice = options.choice();
    // Cursor may leave its entry's variable unfilled. The usual search and its roots find that map too.
    choice.bundle.take_if(|path| path.as_os_str() == "${workspaceFolder}/docs/arkaik/bundle.json");
    let mut workplace = mcp::Workplace::open(choice, options.settings())?;
    if io::stdin().is_terminal() {
        terminal::complain(
            "waiting for an MCP host to send JSON-RPC on standard input (Ctrl-C stops it).\n\
             To try it yourself, run `arkaik-mcp demo` or `arkaik-mcp --help`.",
        );
    }
    let input = BufReader::with_capacity(64 << 10, io::stdin());
    let served = mcp::serve(&mut workplace, input, io::stdout());
    // Freeing a large map piece by piece would only keep the host waiting.
    std::mem::forget(workplace);
    match served {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            refuse!(Io, "Lost the host: {error}.")
        }
        _ => Ok(()),
    }
}
