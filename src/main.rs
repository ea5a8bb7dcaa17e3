//! The `arkaik-mcp` command.

fn main() {}
