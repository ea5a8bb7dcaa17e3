//! The `arkaik-mcp` command.

fn main() -> std::process::ExitCode {
    arkaik_mcp::run_cli()
}
