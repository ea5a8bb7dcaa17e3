//! `doctor`: what is wrong with the set-up and the map, and how to mend it.

#[cfg(feature = "hosted")]
mod hosted;
mod map;
mod report;
mod setup;

use std::process::ExitCode;

use clap::Args;

use self::report::Report;
use super::terminal::say;
use super::{Options, exit_code};
use crate::error::Result;
use crate::store::discovery;
use crate::tools::{Client, Settings};

const RUN_FIX: &str = "Run `arkaik-mcp doctor --fix`.";

#[derive(Args)]
pub(super) struct DoctorCommand {
    /// Mend what needs no judgement, in one write, and list each change
    #[arg(long)]
    fix: bool,

    /// Print the checks and the changes as JSON
    #[arg(long)]
    json: bool,
}

impl DoctorCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        if self.fix {
            options.require_writing("doctor --fix")?;
        }
        options.require_present("doctor")?;
        let mut report = Report::default();
        if let Err(error) = self.examine(options, &mut report) {
            report.failed("location", &error);
        }
        if self.json {
            say!("{}", report.to_json())
        } else {
            report.print()
        }
        Ok(exit_code(report.is_healthy()))
    }

    /// Fails if there is no map to look at.
    fn examine(&self, options: &Options, report: &mut Report) -> Result<()> {
        let choice = options.choice();
        // Without --fix, its one write is a dry run, which --read-only has no reason to forbid.
        let mut client =
            Client::open(&choice, Settings { read_only: false, ..options.settings() })?;
        #[cfg(feature = "hosted")]
        if let Some(remote) = discovery::hosted(&choice)? {
            let (project, origin) = (crate::error::quoted(&remote.project), &remote.origin);
            let reason = discovery::project_reason(&choice);
            let message =
                format!("The hosted project {project} at {origin}, {reason}. ARKAIK_TOKEN is set.");
            report.ok("location", message);
            if self.fix {
                let message = "--fix is for repo bundles, so nothing was changed.";
                report.add(report::Check::new("fix", report::Level::Warning, message));
            }
            hosted::check(&mut client, remote, report);
            setup::check_hosts(&choice, report);
            return Ok(());
        }
        let store = discovery::repo(&choice)?;
        store.require_bundle()?;
        setup::check_repo(&store, &choice, self.fix, report);
        map::check_repo(&mut client, self.fix, report);
        Ok(())
    }
}
