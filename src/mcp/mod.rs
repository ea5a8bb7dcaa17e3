//! MCP over newline-delimited JSON-RPC 2.0. No other layer knows about either.

mod framing;
mod methods;
mod rpc;

use std::io::{self, BufRead, Write};

use self::framing::Line;
use crate::tools::Toolbox;

/// Serves requests in order until the input ends. No line ends it sooner.
pub(crate) fn serve(
    toolbox: &mut Toolbox,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    while let Some(line) = framing::next_line(&mut input)? {
        let reply = match line {
            Line::Whole(bytes) => {
                rpc::answer(&bytes, &mut |method, params| methods::serve(toolbox, method, params))
            }
            Line::TooLong { head, tail } => Some(rpc::refuse_too_long(&head, &tail)),
        };
        if let Some(mut reply) = reply {
            reply.push('\n');
            output.write_all(reply.as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}
