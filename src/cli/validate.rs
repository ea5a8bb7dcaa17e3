//! `validate`: the validator's findings, for people or as JSON.

use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use super::terminal::{Style, counted, one_line, paint, say};
use super::{Options, exit_code};
use crate::error::Result;
use crate::model::args;
use crate::model::results::ValidateBundle;

#[derive(Args)]
pub(super) struct ValidateCommand {
    /// Print the verdict as JSON, as validate_bundle gives it
    #[arg(long)]
    json: bool,
}

impl ValidateCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let verdict = options.client()?.ask(args::ValidateBundle::new());
        let is_valid = verdict.as_ref().is_ok_and(|verdict| verdict.valid);
        match (self.json, verdict) {
            (true, Ok(verdict)) => say!("{}", json!(verdict)),
            (true, Err(error)) => say!("{}", json!({"valid": false, "message": error.message()})),
            (false, verdict) => print(&verdict?),
        }
        Ok(exit_code(is_valid))
    }
}

fn print(verdict: &ValidateBundle) {
    let entry = |style, label, rule: &str, at: &str, message: &str| {
        paint(style, label);
        say!(
            " {rule}{}{}\n  {}",
            if at.is_empty() { "" } else { " at " },
            one_line(at),
            one_line(message)
        );
    };
    for finding in verdict.warnings.iter() {
        entry(Style::Yellow, "warning", finding.rule(), finding.path(), finding.message());
    }
    for finding in verdict.errors.iter() {
        entry(Style::Red, "error", finding.rule(), finding.path(), finding.message());
        if let Some(fix) = finding.fix() {
            say!("  fix: {fix}");
        }
    }
    let lines: Vec<_> =
        verdict.sidecar_findings.iter().chain(verdict.archive_findings.iter()).collect();
    for line in &lines {
        entry(Style::Red, "error", &line.rule, "", &line.message);
    }
    let errors = counted(verdict.errors.len() + lines.len(), "error");
    let warnings = counted(verdict.warnings.len(), "warning");
    if verdict.valid {
        say!("The map is valid, with {warnings}.")
    } else {
        say!("The map is invalid: {errors}, {warnings}. `arkaik-mcp doctor` says how to mend it.")
    }
}
