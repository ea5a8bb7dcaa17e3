//! `matrix`: the product's grades, for people.

use std::collections::BTreeMap;

use clap::Args;
use itertools::Itertools;
use jiff::Timestamp;

use super::Options;
use super::terminal::{Style, Styled, counted, one_line, paint, say, table};
use crate::error::Result;
use crate::model::results::{Cell, KritikMatrix};
use crate::model::words::{Grade, Priority};
use crate::model::{args, time};

#[derive(Args)]
pub(super) struct MatrixCommand {
    /// The audit to show [default: the latest scores of all audits]
    #[arg(long, value_name = "ID")]
    audit: Option<String>,
}

impl MatrixCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let asked = args::KritikMatrix { audit_id: self.audit, ..args::KritikMatrix::new() };
        let matrix = options.client()?.ask(asked)?;

        let audit = if matrix.audit_count == 1 { matrix.audit_id.as_ref() } else { None };
        let title = audit.map_or("Current grades".to_owned(), |id| format!("Audit {id}"));
        paint(Style::Bold, &one_line(&title));
        let commit =
            audit.and(matrix.commit.as_ref()).map(|it| format!(" at {it}")).unwrap_or_default();
        say!("{}\n", one_line(&format!("{commit}, criteria {}", matrix.framework_version)));
        table(rows(&matrix));
        if matrix.matrix.values().flat_map(|row| row.values().flatten()).any(|cell| cell.capped) {
            say!("* lowered by an open finding");
        }
        if matrix.audit_count > 1
            && let Some(given) = matrix.oldest_score.as_deref().and_then(time::instant)
        {
            let days = Timestamp::now().duration_since(given).as_hours().max(0) / 24;
            let (date, age) = (given.strftime("%F"), counted(days as usize, "day"));
            say!("The oldest score is from {date}, {age} ago.");
        }
        findings(&matrix);
        if let Some(note) = &matrix.note {
            say!("\n{}", one_line(note));
        }
        Ok(())
    }
}

fn rows(matrix: &KritikMatrix) -> Vec<Vec<Styled>> {
    fn row(label: &str, cells: impl Iterator<Item = Option<Styled>>) -> Vec<Styled> {
        let cells = cells.map(|cell| cell.unwrap_or(Style::Dim.on("-")));
        [Style::Plain.on(label)].into_iter().chain(cells).collect()
    }
    let mut rows = vec![row("", matrix.overall.keys().map(|id| Some(Style::Bold.on(id))))];
    for (domain, cells) in &matrix.matrix {
        rows.push(row(domain, cells.values().map(|cell| cell.as_ref().map(graded))));
    }
    let overall = matrix.overall.values().map(|score| score.map(|it| Style::Bold.on(it)));
    rows.push(row("Overall", overall));
    let scored = matrix.coverage.values().map(|of| format!("{}/{}", of.scored, of.applicable));
    rows.push(row("Scored", scored.map(|text| Some(Style::Plain.on(text)))));
    rows
}

fn graded(cell: &Cell) -> Styled {
    let style = match cell.grade {
        Grade::A | Grade::B => Style::Green,
        Grade::C => Style::Yellow,
        Grade::D | Grade::E => Style::Red,
    };
    style.on(format!("{} {}{}", cell.grade, cell.score, if cell.capped { "*" } else { "" }))
}

/// Such as `1 P0, 3 P2`.
pub(super) fn lanes(counts: &BTreeMap<Priority, usize>) -> String {
    let used = counts.iter().filter(|(_, count)| **count != 0);
    used.map(|(lane, count)| format!("{count} {lane}")).join(", ")
}

fn findings(matrix: &KritikMatrix) {
    match matrix.open_findings {
        0 => say!("\nNo open findings"),
        open => say!("\n{}: {}", counted(open, "open finding"), lanes(&matrix.lanes)),
    }
    for finding in matrix.p0.iter() {
        paint(Style::Red, "  P0");
        say!("  {}", one_line(&format!("{}  {}", finding.id, finding.title)));
    }
    let elsewhere = lanes(&matrix.open_in_other_audits);
    if !elsewhere.is_empty() {
        say!("Open in other audits: {elsewhere}");
    }
}
