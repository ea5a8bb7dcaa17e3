//! `cargo bench`: drives the real binary over stdio, and prints Markdown tables of medians.

mod calls;
mod floor;
mod generator;
mod goals;
mod program;
mod report;
mod sections;
mod server;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};

use crate::generator::{Map, copies};
use crate::program::{Program, output};
use crate::sections::{
    accuracy, brief, code, compare, growth, hook, joining, page, proof, reading, replay, shapes,
};
use crate::workspace::{Files, Workspace};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures arkaik-mcp over stdio, beside the Node server if Node is installed.
///
/// $ARKAIK_BENCH_BIN names another binary to measure in place of the one just built.
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// The sections to run
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "drawn,compare,growth,shapes,code,proof,hook,report"
    )]
    sections: Vec<Section>,

    /// Compare on maps of these sizes, where 1 is about 450 nodes
    #[arg(long, value_delimiter = ',', default_value = "1,10,100", value_parser = value_parser!(u16).range(1..))]
    sizes: Vec<u16>,

    /// Compare on copies of this bundle and its journal, in place of a generated map
    #[arg(long, value_name = "PATH")]
    map: Option<PathBuf>,

    /// Compare over this many rounds [default: 51 at size 1, down to 5 at size 100]
    #[arg(long, value_parser = value_parser!(u16).range(1..))]
    rounds: Option<u16>,

    /// Measure growth from this size to ten times it
    #[arg(long, value_name = "SIZE", default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    growth_from: u16,

    /// In growth, shapes, replay and brief, measure only the rows whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,

    /// For drawn, reading and brief, a git repository. For accuracy, joining and replay, a folder with a clone of each labelled app
    #[arg(long, value_name = "PATH")]
    code: Option<PathBuf>,

    /// In accuracy and joining, list each miss and each wrong find. In replay, list each alarm and each change of the map
    #[arg(long)]
    verbose: bool,

    /// Leave the Node server out
    #[arg(long)]
    alone: bool,

    /// Cargo passes this for `cargo bench`, and not for `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Start-up, reads, a write and memory on a map that is drawn from code, beside the Node server and the floor
    Drawn,
    /// The same on maps without code, at several sizes
    Compare,
    /// Every tool and the slow commands, at two sizes
    Growth,
    /// Awkward maps, and memory over many calls
    Shapes,
    /// `check` on generated codebases, beside `git grep`
    Code,
    /// `check --results` at two sizes
    Proof,
    /// The hook that runs after every edit, beside one call
    Hook,
    /// The time and the bytes of `arkaik-mcp report`
    Report,
    /// Opening, searching and exploring that page in Chromium, after `.ci/run setup report`
    Browser,
    /// The first scan and the later calls on the real repository that --code names
    Reading,
    /// What is drawn of the real apps in --code, beside their labels
    Accuracy,
    /// The alarms of `check` on the histories of the real apps in --code, beside their labels
    Replay,
    /// The tests that are suggested for the real apps in --code, beside their labels
    Suggestions,
    /// What is linked, doubled and left undecided on the maps that were written for those apps
    Joining,
    /// The briefs for the commits of the real repository that --code names
    Brief,
}

fn main() -> ExitCode {
    if !std::env::args_os().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The benchmark stopped: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let ours = Program::ours()?;
    let code = options.code.as_deref().unwrap_or(".".as_ref());
    for section in &options.sections {
        match section {
            Section::Drawn => compare_on_a_drawn_map(&ours, options)?,
            Section::Compare => compare_on_each_map(&ours, options)?,
            Section::Growth => growth::run(&ours, options.growth_from.into(), &options.filter)?,
            Section::Shapes => shapes::run(&ours, &options.filter)?,
            Section::Code => code::run(&ours)?,
            Section::Proof => proof::speed(&ours)?,
            Section::Suggestions => proof::suggestions(&ours, code, options.verbose)?,
            Section::Hook => hook::run(&ours)?,
            Section::Report => page::run(&ours)?,
            Section::Browser => page::in_browser(&ours)?,
            Section::Reading => reading::run(&ours, code)?,
            Section::Replay => replay::run(&ours, code, &options.filter, options.verbose)?,
            Section::Joining => joining::run(&ours, code, options.verbose)?,
            Section::Brief => brief::run(&ours, code, &options.filter)?,
            Section::Accuracy => {
                accuracy::run(&ours, node(options).as_ref(), code, options.verbose)?
            }
        }
    }
    Ok(())
}

fn node(options: &Options) -> Option<Program> {
    if options.alone {
        return None;
    }
    Program::node().inspect_err(|error| eprintln!("Measuring ours alone: {error}")).ok()
}

/// Without `--code`, the code is generated.
fn compare_on_a_drawn_map(ours: &Program, options: &Options) -> Result<()> {
    let repository = match &options.code {
        Some(path) => {
            let copy = Workspace::clone_of(path)?;
            output(ours.command(&copy).args(["init", "--scan"]))?;
            copy
        }
        None => code::mapped(ours, code::SMALL)?,
    };
    repository.commit()?;
    let (files, node) = (Files::read(&repository.bundle())?, node(options));
    compare::run(
        ours,
        node.as_ref(),
        "drawn from code",
        &files,
        Some(&repository),
        options.rounds,
    )?;
    Ok(())
}

fn compare_on_each_map(ours: &Program, options: &Options) -> Result<()> {
    let node = node(options);
    let real = options.map.as_deref().map(Files::read).transpose()?;
    let mut measured = Vec::new();
    for &size in &options.sizes {
        let files = match &real {
            Some(real) => copies::at_size(real, size.into())?,
            None => Map::product(size.into()).files(),
        };
        let rows =
            compare::run(ours, node.as_ref(), &format!("{size}×"), &files, None, options.rounds)?;
        measured.push((size, rows));
    }
    goals::print(&measured);
    Ok(())
}
