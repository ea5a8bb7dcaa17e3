//! An MCP server for Arkaik product maps.

mod cli;
mod error;
mod mcp;
mod merge;
mod model;
mod mutation;
mod projection;
mod quality;
mod store;
mod tools;
mod validate;

#[doc(hidden)]
pub use cli::run as run_cli;
