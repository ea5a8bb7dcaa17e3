//! What `arkaik-mcp report` costs in time and bytes, beside a first answer and at ten times the map,
//! and how fast its page is in a browser.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::Result;
use crate::generator::Map;
use crate::program::{Program, output};
use crate::report::{self, Figure, figure, ratio, times, verdict};
use crate::server::Server;
use crate::workspace::Workspace;

const ROUNDS: usize = 15;
const FINDINGS_AT_SIZE_ONE: usize = 40;
const MOST_BYTES: u64 = 1_200_000;
const MOST_FIRST_ANSWERS: f64 = 10.0;
const LINEAR: f64 = 12.0;
const MOST_SLOWDOWN: f64 = 3.0;

#[derive(Default)]
struct Samples {
    answers: Vec<Duration>,
    reports: Vec<Duration>,
    bytes: u64,
}

fn audited(size: usize) -> Result<Workspace> {
    Workspace::new(&Map::product(size).audited(FINDINGS_AT_SIZE_ONE * size).files())
}

pub(crate) fn run(ours: &Program) -> Result<()> {
    let copies = [audited(1)?, audited(10)?];
    let mut samples = [Samples::default(), Samples::default()];
    // The sizes take turns, so that noise hits both.
    for _ in 0..ROUNDS {
        for (copy, samples) in copies.iter().zip(&mut samples) {
            let mut server = Server::start(ours, copy)?;
            server.call("list_nodes", json!({}))?;
            samples.answers.push(server.age_at_reply);
            drop(server);

            let start = Instant::now();
            output(ours.command(copy).args(["report", "-o", "report.html"]))?;
            samples.reports.push(start.elapsed());
            let page = copy.root().join("report.html");
            samples.bytes = fs::metadata(&page)?.len();
            fs::remove_file(page)?;
        }
    }
    print(samples);
    Ok(())
}

fn print([small, large]: [Samples; 2]) {
    let note = format!("From the start of the process to its end. Medians of {ROUNDS} rounds.");
    report::table("The report", &note, &["Measure", "1×", "10×", "Ratio", "Target", "Result"]);
    let is_small = small.bytes < MOST_BYTES;
    let bytes = [small.bytes, large.bytes].map(|bytes| Some(Figure::Bytes(bytes)));
    let reports = [small.reports, large.reports].map(Figure::median);
    let answers = [small.answers, large.answers].map(Figure::median);

    let growth = |name, [small, large]: [Option<Figure>; 2], target: String, holds: bool| {
        let growth = ratio(large, small);
        let is_met = holds && growth.is_some_and(|growth| growth <= LINEAR);
        report::row(
            name,
            &[figure(small), figure(large), times(growth), target, verdict(is_met).into()],
        );
    };
    growth("The file", bytes, format!("{} MB at 1×; {LINEAR}×", MOST_BYTES as f64 / 1e6), is_small);
    growth("Writing it", reports, format!("{LINEAR}×"), true);
    growth("A first answer", answers, format!("{LINEAR}×"), true);
    let [small, large] = [0, 1].map(|size| ratio(reports[size], answers[size]));
    let is_met = small.is_some_and(|answers| answers <= MOST_FIRST_ANSWERS);
    let target = format!("{MOST_FIRST_ANSWERS}× at 1×");
    let cells = [times(small), times(large), report::NONE.into(), target, verdict(is_met).into()];
    report::row("Writing it ÷ a first answer", &cells);
}

/// Opens both pages in Chromium, with the script and the packages that `.ci/run setup report` leaves.
pub(crate) fn in_browser(ours: &Program) -> Result<()> {
    let script = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../ci/scripts/.ci/report/speed.mjs");
    let copies = [audited(1)?, audited(11)?];
    let mut node = Command::new("node");
    node.arg(script);
    for copy in &copies {
        output(ours.command(copy).args(["report", "-o", "report.html"]))?;
        node.arg(copy.root().join("report.html"));
    }
    let measures: Vec<(String, [Vec<f64>; 2])> = serde_json::from_str(&output(&mut node)?)?;
    let note = "Until the result is laid out. Medians, with a new tab for each round.";
    report::table(
        "The report in a browser",
        note,
        &["Measure", "1×", "11×", "Ratio", "Target", "Result"],
    );
    for (name, milliseconds) in measures {
        let [small, large] = milliseconds.map(|samples| {
            Figure::median(
                samples.into_iter().map(|it| Duration::from_secs_f64(it / 1e3)).collect(),
            )
        });
        let growth = ratio(large, small);
        let result = verdict(growth.is_some_and(|growth| growth <= MOST_SLOWDOWN));
        let target = format!("{MOST_SLOWDOWN}×");
        report::row(&name, &[figure(small), figure(large), times(growth), target, result.into()]);
    }
    Ok(())
}
