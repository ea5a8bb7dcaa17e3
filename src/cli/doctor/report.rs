//! The checks' results, for people and as JSON.

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::terminal::{Style, counted, one_line, paint, say};
use crate::error::Error;

/// A check shows people this many of its details. The JSON has them all.
const MOST_SHOWN: usize = 10;

#[derive(Default)]
pub(super) struct Report {
    checks: Vec<Check>,
    /// What `--fix` did.
    pub changes: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Check {
    name: String,
    status: Level,
    message: String,
    fix: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Ok,
    Warning,
    Error,
}

impl Check {
    pub fn new(name: &str, status: Level, message: impl Into<String>) -> Self {
        Self { name: name.into(), status, message: message.into(), fix: None, details: Vec::new() }
    }

    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub fn details(self, details: Vec<String>) -> Self {
        Self { details, ..self }
    }

    fn is_failure(&self) -> bool {
        self.status == Level::Error && self.fix.is_none()
    }

    fn print(&self) {
        match self.status {
            Level::Ok => paint(Style::Green, "ok     "),
            Level::Warning => paint(Style::Yellow, "warning"),
            Level::Error => paint(Style::Red, "error  "),
        }
        say!(" {}: {}", self.name, one_line(&self.message));
        for detail in self.details.iter().take(MOST_SHOWN) {
            say!("        - {}", one_line(detail));
        }
        if self.details.len() > MOST_SHOWN {
            say!("        - and {} more, which --json lists", self.details.len() - MOST_SHOWN);
        }
        self.fix.iter().for_each(|fix| say!("        {}", one_line(fix)));
    }
}

impl Report {
    /// One cause, such as an unreadable bundle, can fail several checks. It is told once.
    pub fn add(&mut self, check: Check) {
        let is_same_failure = |told: &Check| told.is_failure() && told.message == check.message;
        if !(check.is_failure() && self.checks.iter().any(is_same_failure)) {
            self.checks.push(check);
        }
    }

    pub fn ok(&mut self, name: &str, message: impl Into<String>) {
        self.add(Check::new(name, Level::Ok, message));
    }

    pub fn warn(&mut self, name: &str, message: impl Into<String>, fix: impl Into<String>) {
        self.add(Check::new(name, Level::Warning, message).fix(fix));
    }

    /// An error's message says what to do itself.
    pub fn failed(&mut self, name: &str, error: &Error) {
        self.add(Check::new(name, Level::Error, error.message()));
    }

    pub fn is_healthy(&self) -> bool {
        self.count(Level::Error) == 0
    }

    pub fn to_json(&self) -> Value {
        json!({"healthy": self.is_healthy(), "checks": self.checks, "changes": self.changes})
    }

    pub fn print(&self) {
        if !self.changes.is_empty() {
            say!("Made {}:", counted(self.changes.len(), "change"));
            self.changes.iter().for_each(|change| say!("  - {}", one_line(change)));
            say!();
        }
        self.checks.iter().for_each(Check::print);
        let (errors, warnings) = (self.count(Level::Error), self.count(Level::Warning));
        say!("\n{}, {}.", counted(errors, "error"), counted(warnings, "warning"));
    }

    fn count(&self, status: Level) -> usize {
        self.checks.iter().filter(|check| check.status == status).count()
    }
}
