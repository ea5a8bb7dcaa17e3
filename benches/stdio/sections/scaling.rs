//! A table that times the same work on a map and on one ten times as large.

use std::time::Duration;

use serde_json::Value;

use crate::Result;
use crate::generator::Map;
use crate::program::Program;
use crate::report::{self, Figure, NONE, figure, ratio, times, verdict};
use crate::server::Server;
use crate::workspace::{Files, Workspace};

/// The most that ten times the map may cost.
const LINEAR: f64 = 12.0;
const STARTS: usize = 7;
const REPEATS_PER_START: usize = 3;

pub(super) struct Subject {
    pub map: Map,
    pub files: Files,
}

pub(super) struct Scaling<'a> {
    ours: &'a Program,
    filter: &'a str,
    /// The smaller, then the larger.
    subjects: [Subject; 2],
    /// The tools that the binary has.
    pub tools: Vec<String>,
}

#[derive(Default)]
struct Times {
    first: Vec<Duration>,
    later: Vec<Duration>,
}

pub(super) fn table(title: &str, [small, large]: [&str; 2]) {
    let note = format!(
        "A first call is a new process's, and includes loading the map. Medians of {STARTS} first \
         and {} later calls. Linear means at most {LINEAR}× for ten times as much.",
        STARTS * REPEATS_PER_START
    );
    let (first, later) = (format!("First call, {small}"), format!("Later calls, {small}"));
    report::table(
        title,
        &note,
        &["Work", &first, large, "Ratio", &later, large, "Ratio", "Linear"],
    );
}

impl<'a> Scaling<'a> {
    pub fn new(ours: &'a Program, filter: &'a str, maps: [Map; 2]) -> Result<Self> {
        let subjects = maps.map(|map| Subject { files: map.files(), map });
        let workspace = Workspace::new(&subjects[0].files)?;
        let mut server = Server::start(ours, &workspace)?;
        server.require_valid_map()?;
        Ok(Self { ours, filter, subjects, tools: server.tool_names()? })
    }

    /// A row for a tool that can be called again and again on one copy of the map.
    pub fn tool(
        &self,
        name: &str,
        tool: &str,
        arguments: impl Fn(&Map, usize) -> Value,
    ) -> Result<()> {
        self.row(name, self.has_tool(tool), |Subject { map, .. }, copy, times| {
            let mut server = Server::start(self.ours, copy)?;
            times.first.push(server.call(tool, arguments(map, 0))?.time);
            for n in 1..=REPEATS_PER_START {
                times.later.push(server.call(tool, arguments(map, n))?.time);
            }
            Ok(())
        })
    }

    /// A row for work that has no later calls.
    pub fn once(
        &self,
        name: &str,
        is_present: bool,
        time: impl Fn(&Subject, &Workspace) -> Result<Duration>,
    ) -> Result<()> {
        self.row(name, is_present, |subject, copy, times| {
            time(subject, copy).map(|taken| times.first.push(taken))
        })
    }

    pub fn has_tool(&self, tool: &str) -> bool {
        self.tools.iter().any(|listed| listed == tool)
    }

    /// `measure` is given a fresh copy each time. The sizes take turns, so that noise hits both.
    fn row(
        &self,
        name: &str,
        is_present: bool,
        measure: impl Fn(&Subject, &Workspace, &mut Times) -> Result<()>,
    ) -> Result<()> {
        if !name.contains(self.filter) {
            return Ok(());
        }
        if !is_present {
            report::row(name, &[NONE, NONE, NONE, NONE, NONE, NONE, "absent"].map(String::from));
            return Ok(());
        }
        let [mut small, mut large] = [Times::default(), Times::default()];
        for _ in 0..STARTS {
            for (subject, times) in self.subjects.iter().zip([&mut small, &mut large]) {
                measure(subject, &Workspace::new(&subject.files)?, times)?;
            }
        }
        let (mut cells, mut is_linear) = (Vec::new(), true);
        for pair in [[small.first, large.first], [small.later, large.later]] {
            let [small, large] = pair.map(Figure::median);
            let growth = ratio(large, small);
            is_linear &= growth.is_none_or(|growth| growth <= LINEAR);
            cells.extend([figure(small), figure(large), times(growth)]);
        }
        cells.push(verdict(is_linear).into());
        report::row(name, &cells);
        Ok(())
    }
}
