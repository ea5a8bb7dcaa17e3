//! An MCP server for Arkaik product maps.

mod error;
mod model;
mod validate;
