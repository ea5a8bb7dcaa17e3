//! `report`: the whole map as one HTML file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;

use super::Options;
use super::terminal::{complain, keep_failure, say};
use crate::checkout::Checkout;
use crate::checkout::forge::FilesOnline;
use crate::code::check::check;
use crate::code::{Workspace, lookup};
use crate::error::{Error, Result, refuse};
use crate::file;
use crate::projection::diff::diff;
use crate::render::report::{CodeUrl, Since, Sources, report};
use crate::store::choice::Choice;
use crate::store::{Backend, Codebase, Parts, discovery};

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
        let mut store = options.store()?;
        // A broken quality file costs the report its grades, and nothing else.
        let (state, fault) = match store.load(Parts { quality: true, ..Parts::VERDICT }) {
            Ok(state) => (state, None),
            Err(fault) => (store.load(Parts::VERDICT)?, Some(without_folder(fault, options))),
        };
        let (graph, codebase, at) = (state.map.graph(), store.codebase(), options.choice().at);
        let head = at.as_deref().unwrap_or("HEAD");
        let is_linked = lookup::is_linked(graph);
        let mut since = None;
        if let Some(base) = &self.base {
            let mut changes = Since { base: base.clone(), diff: None, check: None };
            // A hosted map has no revisions, but the code that it is checked against has.
            if store.backend() == Backend::Repo || !is_linked {
                let earlier = codebase.map_at(&codebase.merge_base(base, head)?)?;
                changes.diff = Some(diff(&earlier, &state.map));
            }
            if is_linked {
                changes.check = Some(check(graph, &codebase, Some(base))?);
            }
            since = Some(changes);
        }
        report(&Sources {
            map: &state.map,
            quality: fault.map_or(Ok(&state.quality), Err),
            revision: at.as_deref(),
            check: check(graph, &codebase, None),
            // Whatever keeps this from working fails the check too, and is shown there.
            code: lookup::code_of_every_node(graph, &codebase).unwrap_or_default(),
            code_url: if is_linked { code_url(&codebase, head) } else { None },
            since,
        })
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

fn code_url(codebase: &Codebase, revision: &str) -> Option<CodeUrl> {
    let FilesOnline { root, before_line } =
        Checkout::around(&codebase.root().ok()?)?.files_online(revision)?;
    Some(Arc::new(move |path, line| match line {
        Some(line) => format!("{root}/{path}{before_line}{line}"),
        None => format!("{root}/{path}"),
    }))
}

/// A report is passed around, so it doesn't say where the map lay on its writer's machine.
fn without_folder(error: Error, options: &Options) -> Error {
    let Ok(repo) = discovery::repo(&options.choice()) else { return error };
    let quality = repo.quality_folder();
    let Some(root) = quality.ancestors().nth(2).filter(|root| root.parent().is_some()) else {
        return error;
    };
    let folder = format!("{}{}", root.display(), std::path::MAIN_SEPARATOR);
    Error::new(error.kind(), error.message().replace(&folder, ""))
}
