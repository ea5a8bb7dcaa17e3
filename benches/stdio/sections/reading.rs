//! Reading a real repository: cold beside `codegraph init`, and warm beside `git grep`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::code::{pair, subcommand, time};
use super::hook;
use crate::Result;
use crate::program::{Program, output};
use crate::report::{self, Figure, NONE, figure, ratio, times, verdict};
use crate::server::Server;
use crate::workspace::{SETTLING_TIME, Workspace};

const COLD_ROUNDS: usize = 3;
const WARM_ROUNDS: usize = 31;
const MOST_OF_CODEGRAPH: f64 = 0.2;
const MOST_OF_A_CALL: f64 = 5.0;
const MOST_BYTES: u64 = 200_000_000;

pub(crate) fn run(ours: &Program, repository: &Path) -> Result<()> {
    let copy = Workspace::clone_of(repository)?;
    let files = output(copy.git().arg("ls-files"))?.lines().count();
    let note = format!("{files} files. `codegraph` is measured if it is on the PATH.");
    report::table(
        "Reading a real repository",
        &note,
        &["Measure", "Time", "Beside", "Time", "Ratio", "Target"],
    );
    output(ours.command(&copy).args(["init", "--scan"]))?;

    let (mut own, mut theirs, mut peak) = (Vec::new(), Vec::new(), None);
    for _ in 0..COLD_ROUNDS {
        fs::remove_dir_all(copy.root().join(".git/arkaik-mcp"))?;
        let start = Instant::now();
        let mut server = Server::start(ours, &copy)?;
        server.call("scan_code", json!({}))?;
        own.push(start.elapsed());
        peak = peak.max(server.peak_memory());
        let mut codegraph = Command::new("codegraph");
        theirs.extend(
            time(codegraph.arg("init").env("DO_NOT_TRACK", "1").current_dir(copy.root())).ok(),
        );
        _ = fs::remove_dir_all(copy.root().join(".codegraph"));
    }
    row("A cold scan", own, ("`codegraph init`", theirs), MOST_OF_CODEGRAPH);
    let target =
        peak.map_or(NONE.into(), |peak| format!("200 MB, {}", verdict(peak <= MOST_BYTES)));
    report::row(
        "Its peak memory",
        &[figure(peak.map(Figure::Bytes)), NONE.into(), NONE.into(), NONE.into(), target],
    );

    std::thread::sleep(SETTLING_TIME);
    let mut grep = copy.git();
    grep.args(["grep", "--line-number", "-I", "--extended-regexp", r"\.(get|post|put|delete)\("]);
    pair(("A warm `check`", subcommand(ours, &copy, "check")), ("`git grep`", grep), Some(2.0))?;

    let bundle: Value = serde_json::from_slice(&fs::read(copy.bundle())?)?;
    let edited = bundle["nodes"][0]["metadata"]["code_paths"][0].as_str().unwrap_or_default();
    let (mut hints, mut answers) = (Vec::new(), Vec::new());
    for round in 0..WARM_ROUNDS {
        hints.push(hook::hint(ours, &copy, edited, round)?.0);
        answers.push(time(ours.command(&copy).args(["call", "list_nodes"]))?);
    }
    row("The edit hint", hints, ("`call list_nodes`", answers), MOST_OF_A_CALL);

    let (text, mut after_edit) = (fs::read_to_string(copy.root().join(edited))?, Vec::new());
    for round in 1..=COLD_ROUNDS {
        fs::write(copy.root().join(edited), format!("{text}{}", "\n".repeat(round)))?;
        after_edit.push(time(&mut subcommand(ours, &copy, "check"))?);
    }
    let cells =
        [figure(Figure::median(after_edit)), NONE.into(), NONE.into(), NONE.into(), NONE.into()];
    report::row("`check` after an edit", &cells);
    Ok(())
}

fn row(name: &str, own: Vec<Duration>, (beside, theirs): (&str, Vec<Duration>), most: f64) {
    let (own, theirs) = (Figure::median(own), Figure::median(theirs));
    let ratio = ratio(own, theirs);
    let target = ratio.map_or(NONE.into(), |it| format!("{most}×, {}", verdict(it <= most)));
    report::row(name, &[figure(own), beside.into(), figure(theirs), times(ratio), target]);
}
