//! `matrix`: the product's grades, for people.

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::Args;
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
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let asked =
            args::KritikMatrix { audit_id: self.audit.clone(), ..args::KritikMatrix::new() };
        let matrix = options.client()?.ask(asked)?;

        let (title, commit) = match &matrix.audit_id {
            Some(id) if matrix.audit_count == 1 => {
                (format!("Audit {id}"), matrix.commit.as_deref())
            }
            _ => ("Current grades".to_owned(), None),
        };
        paint(Style::Bold, &one_line(&title));
        let commit = commit.map(|commit| format!(" at {commit}")).unwrap_or_default();
        say!("{}\n", one_line(&format!("{commit}, criteria {}", matrix.framework_version)));
        table(rows(&matrix));
        if matrix.matrix.values().flat_map(|row| row.values().flatten()).any(|cell| cell.capped) {
            say!("* lowered by an open finding");
        }
        if matrix.audit_count > 1
            && let Some(given) = matrix.oldest_score.as_deref().and_then(time::instant)
        {
            let days = Timestamp::now().duration_since(given).as_hours().max(0) / 24;
            say!(
                "The oldest score is from {}, {} ago.",
                given.strftime("%F"),
                counted(days as usize, "day")
            );
        }
        findings(&matrix);
        if let Some(note) = &matrix.note {
            say!("\n{}", one_line(note));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn rows(matrix: &KritikMatrix) -> Vec<Vec<Styled>> {
    fn row(label: &str, cells: impl Iterator<Item = Option<Styled>>) -> Vec<Styled> {
        let cells = cells.map(|cell| cell.unwrap_or(("-".to_owned(), Some(Style::Dim))));
        [(one_line(label), None)].into_iter().chain(cells).collect()
    }
    let bold = |text: String| (text, Some(Style::Bold));
    let mut rows = vec![row("", matrix.overall.keys().map(|id| Some(bold(one_line(id)))))];
    for (domain, cells) in &matrix.matrix {
        rows.push(row(domain, cells.values().map(|cell| cell.as_ref().map(graded))));
    }
    rows.push(row(
        "Overall",
        matrix.overall.values().map(|score| score.map(|it| bold(it.to_string()))),
    ));
    let scored = matrix.coverage.values().map(|of| format!("{}/{}", of.scored, of.applicable));
    rows.push(row("Scored", scored.map(|text| Some((text, None)))));
    rows
}

fn graded(cell: &Cell) -> Styled {
    let style = match cell.grade {
        Grade::A | Grade::B => Style::Green,
        Grade::C => Style::Yellow,
        Grade::D | Grade::E => Style::Red,
    };
    (format!("{} {}{}", cell.grade, cell.score, if cell.capped { "*" } else { "" }), Some(style))
}

/// Such as `1 P0, 3 P2`.
pub(super) fn lanes(counts: &BTreeMap<Priority, usize>) -> String {
    let used = counts.iter().filter(|(_, count)| **count != 0);
    used.map(|(lane, count)| format!("{count} {lane}")).collect::<Vec<_>>().join(", ")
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
