//! The validator's answer about a whole map.

use serde::Serialize;

use super::Finding;
pub(crate) use crate::model::results::LineFinding;
use crate::model::{Journal, LineFault, UnreadableLine};

/// The validator's answer. It serializes as the result of `validate_bundle`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub(crate) valid: bool,
    pub(crate) errors: Vec<Finding>,
    pub(crate) warnings: Vec<Finding>,
    pub(crate) sidecar_findings: Vec<LineFinding>,
    pub(crate) archive_findings: Vec<LineFinding>,
}

impl Verdict {
    pub(super) fn new(findings: Vec<Finding>, journal: &Journal) -> Self {
        let (errors, warnings): (Vec<_>, _) = findings.into_iter().partition(Finding::is_error);
        let lines = journal.unreadable.iter().map(LineFinding::from);
        let (archive_findings, sidecar_findings) = lines.partition(|line| line.file.is_some());
        let valid = errors.is_empty() && journal.unreadable.is_empty();
        Self { valid, errors, warnings, sidecar_findings, archive_findings }
    }

    /// Whether there is no error and no unreadable journal line.
    pub fn is_valid(&self) -> bool {
        self.valid
    }

    /// What makes the map invalid, apart from unreadable journal lines.
    pub fn errors(&self) -> &[Finding] {
        &self.errors
    }

    /// What is worth mending, but blocks no write.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    pub(crate) fn unreadable_lines(&self) -> impl Iterator<Item = &LineFinding> {
        self.sidecar_findings.iter().chain(&self.archive_findings)
    }
}

impl From<&UnreadableLine> for LineFinding {
    fn from(unreadable: &UnreadableLine) -> Self {
        const MEND: &str = "Mend it, or let `arkaik-mcp doctor --fix` or apply_changes with `repair: true` set it aside.";
        let UnreadableLine { file, is_archive, line, fault } = unreadable;
        let (rule, problem) = match fault {
            LineFault::RepeatedKey(cause) => ("journal-line-parse", format!("is ambiguous: {cause}.")),
            LineFault::NotJson(cause) => ("journal-line-parse", format!("is not JSON: {cause}. {MEND}")),
            LineFault::NotAnEvent => {
                ("journal-line-shape", format!("is not an object with a string id, ts and type. {MEND}"))
            }
            LineFault::ConflictMarker => (
                "journal-line-parse",
                "marks an unresolved git merge conflict. Keep the events of both sides and delete the markers.".to_owned(),
            ),
        };
        Self {
            file: is_archive.then(|| file.clone()),
            line: *line,
            rule: rule.to_owned(),
            message: format!("{file}, line {line} {problem}"),
            severity: "error".to_owned(),
        }
    }
}
