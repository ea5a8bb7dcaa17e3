//! The `arkaik-mcp` program: the commands, the hooks and the MCP server.
//!
//! It is a crate of its own, so it sees only what the library makes `pub`. That leaves out every
//! way to load or change a map except a `tools::Client`.

mod cli;
mod host;
mod mcp;

use arkaik_mcp::{checkout, error, file, merge, model, render, store, tools};

fn main() -> std::process::ExitCode {
    cli::run()
}
