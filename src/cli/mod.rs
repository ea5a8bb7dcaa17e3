//! The command line. A command parses its flags, makes admitted calls, and prints their results.

mod brief;
mod call;
mod check;
mod demo;
mod diagram;
mod diff;
mod doctor;
mod export;
mod hook;
mod init;
#[cfg(feature = "hosted")]
mod link;
mod matrix;
mod merge;
mod merge_setup;
mod options;
mod profile;
mod proof;
mod release;
mod scan;
mod search;
mod serve;
mod setup;
mod show;
mod status;
mod terminal;
mod validate;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::options::Options;
use crate::error::Result;

/// An MCP server through which coding agents read and maintain an Arkaik product map.
///
/// Without a command, it serves MCP on standard input and output: that is how a host starts it.
#[derive(Parser)]
#[command(name = "arkaik-mcp", bin_name = "arkaik-mcp", version, max_term_width = 100, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

const FIRST_STEPS: &str = "\
First steps:
  arkaik-mcp demo           Watch a short conversation with the server
  arkaik-mcp init           Start a map in this repository
  arkaik-mcp scan           Find its screens, endpoints and tables
  arkaik-mcp setup claude   Connect an agent's host (`setup --help` lists them)
  arkaik-mcp status         See where the product stands";

// A command's flags are built only if it is used, so that they cost a server nothing.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Start a map in this repository. Nothing is overwritten.
    Init(init::InitCommand),
    /// Connect this repository to agents' hosts: the server, its hooks and the skill.
    Setup(setup::SetupCommand),
    /// Use a project in an Arkaik account as this repository's map.
    #[cfg(feature = "hosted")]
    Link(link::LinkCommand),
    /// Show where the product stands.
    Status(status::StatusCommand),
    /// Say what to know before a change: the nodes meant, their code, and what must stay true.
    Brief(brief::BriefCommand),
    /// Show one node: its statuses, acceptances, neighbours, code, findings and history.
    Show(show::ShowCommand),
    /// Search the map's nodes.
    Find,
    /// Tell the map's history, newest first.
    Log,
    /// Print a map, a flow in its order, or a node's surroundings, as a Mermaid flowchart.
    Diagram(diagram::DiagramCommand),
    /// Find the screens, endpoints and tables in the code, and map them.
    Scan(scan::ScanCommand),
    /// Check the map against the code. Exits 1 if it is out of step, or invalid.
    Check(check::CheckCommand),
    /// Show what changed in the map between two git revisions.
    Diff(diff::DiffCommand),
    /// Write the whole map as one HTML page that needs no server and no network.
    Report(export::ReportCommand),
    /// Tag a release, and print its notes.
    Release(release::ReleaseCommand),
    /// Print release notes as Markdown.
    Changelog(release::ChangelogCommand),
    /// Write one bundle with its journal and audits embedded, for the Arkaik app to import.
    Pack(export::PackCommand),
    /// Check the map and its journal. Exits 1 if it is invalid.
    Validate(validate::ValidateCommand),
    /// Explain what is wrong with the set-up and the map. Exits 1 while errors remain.
    Doctor(doctor::DoctorCommand),
    /// Merge two versions of one of a map's files, as git's merge driver. Exits 1 on a conflict.
    Merge(merge::MergeCommand),
    /// Choose the surfaces and weights of quality audits. Without options, print them.
    Profile(profile::ProfileCommand),
    /// Show an audit's grades, its coverage and its P0 findings.
    Matrix(matrix::MatrixCommand),
    /// Answer a host's hook event, read from standard input. It always exits 0.
    Hook,
    /// Run one tool and print its result as JSON. Exits 1 if it is refused.
    Call,
    /// Hold a short conversation with the server, on a copy of the example map.
    Demo,
    /// Print the completion script for a shell.
    Completions {
        /// The shell to complete for.
        shell: clap_complete::Shell,
    },
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let outcome = match command().try_get_matches() {
        Ok(matches) => {
            execute(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), &matches)
        }
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => {
            terminal::keep_failure(help.print());
            Ok(ExitCode::SUCCESS)
        }
    };
    outcome.and_then(|code| terminal::finish().map(|()| code)).unwrap_or_else(|error| {
        terminal::complain(error.message());
        ExitCode::FAILURE
    })
}

/// Three commands take their flags from the tools that they run.
fn command() -> clap::Command {
    Cli::command()
        .mut_subcommand("call", |call| call.defer(call::with_tools))
        .mut_subcommand("find", |find| find.defer(search::find_flags))
        .mut_subcommand("log", |log| log.defer(search::log_flags))
}

/// A command that gives a verdict returns its own exit code.
fn execute(Cli { command: chosen, options }: Cli, matches: &ArgMatches) -> Result<ExitCode> {
    let given = matches.subcommand().map_or(matches, |(_, given)| given);
    match chosen {
        None => serve::run(&options)?,
        Some(Command::Init(init)) => return init.run(&options),
        Some(Command::Setup(setup)) => return setup.run(&options),
        #[cfg(feature = "hosted")]
        Some(Command::Link(link)) => link.run(&options)?,
        Some(Command::Status(status)) => status.run(&options)?,
        Some(Command::Brief(brief)) => brief.run(&options)?,
        Some(Command::Diagram(diagram)) => diagram.run(&options)?,
        Some(Command::Scan(scan)) => return scan.run(&options),
        Some(Command::Check(check)) => return check.run(&options),
        Some(Command::Diff(diff)) => diff.run(&options)?,
        Some(Command::Report(report)) => report.run(&options)?,
        Some(Command::Show(show)) => return show.run(&options),
        Some(Command::Find) => search::find(&options, given)?,
        Some(Command::Log) => search::log(&options, given)?,
        Some(Command::Release(release)) => release.run(&options)?,
        Some(Command::Changelog(changelog)) => changelog.run(&options)?,
        Some(Command::Pack(pack)) => pack.run(&options)?,
        Some(Command::Validate(validate)) => return validate.run(&options),
        Some(Command::Merge(merge)) => return merge.run(),
        Some(Command::Profile(profile)) => profile.run(&options)?,
        Some(Command::Matrix(matrix)) => matrix.run(&options)?,
        Some(Command::Doctor(doctor)) => return doctor.run(&options),
        Some(Command::Hook) => hook::run(&options),
        Some(Command::Call) => return call::run(&options, matches),
        Some(Command::Demo) => return demo::run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), env!("CARGO_PKG_NAME"), &mut script);
            terminal::print(&String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn exit_code(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
