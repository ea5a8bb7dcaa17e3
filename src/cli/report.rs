//! `report`: the whole map as one HTML file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::Options;
use super::terminal::{complain, keep_failure, say};
use crate::checkout::Checkout;
use crate::error::{Result, refuse};
use crate::file;
use crate::model::args::{RenderReport, RenderReportOnline};
use crate::store::choice::Choice;
use crate::store::discovery;

#[derive(Args)]
pub(super) struct Report {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "arkaik-report.html")]
    output: PathBuf,

    /// Also show what has changed since the work parted from this git revision
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    base: Option<String>,

    /// Open the file in the browser
    #[arg(long)]
    open: bool,
}

impl Report {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        if self.output == Path::new("-") {
            if self.open {
                refuse!(
                    InvalidArguments,
                    "--open needs a file. Name one with -o, or leave -o out."
                );
            }
            keep_failure(io::stdout().write_all(self.page(options)?.as_bytes()));
            return Ok(ExitCode::SUCCESS);
        }
        let target = file::resolve(&self.output)?;
        self.require_no_map_file(&target, options)?;
        let page = self.page(options)?;
        let shown = self.output.display();
        file::replace(&self.output, page.as_bytes())
            .map_err(|error| error.and("Name another file with -o."))?;
        say!("Wrote {shown} ({} KB).", page.len().div_ceil(1000));
        if self.open
            && let Err(error) = open::that_detached(target)
        {
            complain(&format!("Can't start a browser: {error}. Open {shown} yourself."));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn page(&self, options: &Options) -> Result<String> {
        let (mut client, revision) = (options.client()?, options.choice().at);
        let checkout = client.root().ok().and_then(|root| Checkout::around(&root));
        let online = checkout.and_then(|it| it.files_online(revision.as_deref().unwrap_or("HEAD")));
        let online = online.map(|it| RenderReportOnline::new(it.root, it.before_line));
        Ok(client.ask(RenderReport { base: self.base.clone(), revision, online })?.html)
    }

    /// Every file of a map is JSON, wherever it lies, and only a bundle can be named otherwise.
    fn require_no_map_file(&self, target: &Path, options: &Options) -> Result<()> {
        let is_json = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("json") || extension.eq_ignore_ascii_case("jsonl")
        };
        let today = Choice { at: None, ..options.choice() };
        let files = discovery::repo(&today).and_then(|repo| repo.merged_files());
        let is_ours = files.is_ok_and(|files| target == files.bundle || target == files.journal);
        if is_ours || is_json(&self.output) || is_json(target) {
            refuse!(
                InvalidArguments,
                "{} is, or could be, one of a map's own files, and a report never replaces one. \
                 Name an HTML file, as in `-o report.html`.",
                self.output.display()
            );
        }
        Ok(())
    }
}
