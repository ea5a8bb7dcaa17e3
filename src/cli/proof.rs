//! The flag `--results`, and the proof of acceptances on a terminal.

use std::collections::BTreeMap;
use std::path::{self, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::terminal::{Style, Styled, one_line, paint, say};
use crate::checkout::relative;
use crate::error::{Result, error};
use crate::file;
use crate::model::Platform;
use crate::model::results::{CheckMap, List, ProvingTest, ScanCode};
use crate::model::words::ProofState;
use crate::render::check::location;
use crate::render::proof::{place, tallies};
use crate::tools::Client;

#[derive(Args)]
pub(super) struct ResultsFlag {
    /// The tests' results: JUnit XML files, or folders of them. ios=FILE counts for one platform
    #[arg(long, value_name = "FILE", num_args = 1..)]
    results: Vec<PathBuf>,
}

impl ResultsFlag {
    /// A command's paths start in the working directory, and a tool's at the repository's root.
    pub fn paths(&self, client: &Client) -> Result<Option<Vec<String>>> {
        if self.results.is_empty() {
            return Ok(None);
        }
        let root = client.codebase().root()?;
        let from_root = |given: &PathBuf| {
            let (platform, given) = match given.to_str().map(Platform::before_path) {
                Some((platform, path)) => (platform, path::Path::new(path)),
                None => (None, given.as_path()),
            };
            let path = path::absolute(given)
                .map_err(|cause| error!(Io, "Can't find {}: {cause}.", given.display()))?;
            let inside = relative(&root, &file::canonical(&path)).filter(|it| !it.is_empty());
            let path = inside.unwrap_or_else(|| path.to_string_lossy().into_owned());
            Ok(platform.map(|it| format!("{it}=")).unwrap_or_default() + &path)
        };
        self.results.iter().map(from_root).collect::<Result<_>>().map(Some)
    }
}

pub(super) fn show_unproven(check: &CheckMap, most: usize) {
    for entry in check.unproven.iter().take(most) {
        paint(Style::Red, "unproven");
        say!("{}", one_line(&format!(" {}", place(&entry))).trim_end());
        say!("  what: {}\n  do:   {}\n", one_line(&entry.what), one_line(&entry.advice));
    }
    if check.unproven.len() > most {
        say!("And {} more; --format json lists them all.\n", check.unproven.len() - most);
    }
}

pub(super) fn show_tallies(check: &CheckMap) {
    for (platform, tally) in tallies(check.proof.as_ref()) {
        say!("Acceptances on {platform}: {tally}");
    }
}

pub(super) fn show_suggestions(scan: &ScanCode) {
    const MOST: usize = 10;
    let entries =
        scan.suggested_tests.iter().flat_map(List::iter).filter(|it| !it.tests.is_empty());
    let mut is_any = false;
    for entry in entries.take(MOST) {
        paint(Style::Bold, &one_line(&entry.node_id));
        say!(" may be proved by");
        entry.tests.iter().for_each(|it| say!("  {}", one_line(&it.test_name)));
        is_any = true;
    }
    if is_any {
        say!(
            "Name the acceptance in a test that proves it, or add the test to its `test_names`. --json lists all suggestions.\n"
        );
    }
}

/// Nothing for a node that has no proof on this platform.
pub(super) fn state_on(
    states: Option<&BTreeMap<Platform, ProofState>>,
    platform: &str,
) -> Option<Styled> {
    let (_, state) = states?.iter().find(|(it, _)| it.to_string() == platform)?;
    Some(coloured(*state))
}

/// One word if every platform has the same state, and otherwise each state with its platforms.
pub(super) fn all_states(states: &BTreeMap<Platform, ProofState>) -> Styled {
    let distinct = states.values().copied().sorted().rev().dedup().collect_vec();
    let on = |state: &ProofState| {
        let mut platforms = states.iter().filter(|it| it.1 == state).map(|it| it.0);
        format!("{state} ({})", platforms.join(", "))
    };
    match distinct[..] {
        [] => Style::Plain.on(""),
        [only] => coloured(only),
        [ProofState::Failed, ..] => Style::Red.on(distinct.iter().map(on).join(", ")),
        _ => Style::Yellow.on(distinct.iter().map(on).join(", ")),
    }
}

pub(super) fn test_row(test: ProvingTest) -> Vec<Styled> {
    vec![
        Style::Plain.on(location(&test.path, Some(test.line))),
        coloured(test.state),
        Style::Dim.on(test.platforms.iter().join(", ")),
        Style::Plain.on(test.name),
    ]
}

fn coloured(state: ProofState) -> Styled {
    let style = match state {
        ProofState::Passed => Style::Green,
        ProofState::Failed => Style::Red,
        ProofState::Linked => Style::Blue,
        ProofState::Skipped => Style::Yellow,
        ProofState::Untested => Style::Dim,
    };
    style.on(state)
}
