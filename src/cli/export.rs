//! The whole map as one file: `report` for a browser, and `pack` for the Arkaik app to import.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Options;
use super::proof::ResultsFlag;
use super::terminal::{complain, keep_failure, print, say};
use crate::checkout::Checkout;
use crate::error::{Result, refuse};
use crate::file;
use crate::model::args::{PackBundle, RenderReport};
use crate::store::discovery;

#[derive(Args)]
pub(super) struct ReportCommand {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "arkaik-report.html")]
    output: PathBuf,

    /// Also show what has changed since the work parted from this git revision
    #[arg(long, value_name = "REV", allow_hyphen_values = true)]
    base: Option<String>,

    #[command(flatten)]
    results: ResultsFlag,

    /// Open the file in the browser
    #[arg(long)]
    open: bool,
}

#[derive(Args)]
pub(super) struct PackCommand {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ReportCommand {
    pub fn run(&self, options: &Options) -> Result<()> {
        if self.output == Path::new("-") {
            if self.open {
                refuse!(
                    InvalidArguments,
                    "--open needs a file. Name one with -o, or leave -o out."
                );
            }
            keep_failure(io::stdout().write_all(self.page(options)?.as_bytes()));
            return Ok(());
        }
        let (target, shown) = (file::resolve(&self.output)?, self.output.display());
        // Every file of a map is JSON, so this spares other maps too.
        let mut extensions = [&self.output, &target].into_iter().filter_map(|it| it.extension());
        if extensions.any(|it| it.eq_ignore_ascii_case("json") || it.eq_ignore_ascii_case("jsonl"))
        {
            refuse!(
                InvalidArguments,
                "{shown} could be one of a map's own files, and a report never replaces one. \
                 Name an HTML file, as in `-o report.html`."
            );
        }
        write(&self.output, &self.page(options)?, options)?;
        if self.open
            && let Err(error) = open::that_detached(&target)
        {
            complain(&format!("Can't start a browser: {error}. Open {shown} yourself."));
        }
        Ok(())
    }

    fn page(&self, options: &Options) -> Result<String> {
        let (mut client, revision) = (options.client()?, options.choice().at);
        let checkout = client.codebase().root().ok().and_then(|root| Checkout::around(&root));
        let online = checkout.and_then(|it| it.files_online(revision.as_deref().unwrap_or("HEAD")));
        let results = self.results.paths(&client)?;
        Ok(client.ask(RenderReport { base: self.base.clone(), revision, results, online })?.html)
    }
}

impl PackCommand {
    pub fn run(&self, options: &Options) -> Result<()> {
        let packed = options.client()?.ask(PackBundle::new())?;
        match &self.output {
            Some(path) if path != Path::new("-") => write(path, &packed.text, options)?,
            _ => print(&packed.text),
        }
        if !packed.valid {
            complain(
                "The map is invalid, so an import may be refused. `arkaik-mcp doctor` says how to mend it.",
            );
        }
        Ok(())
    }
}

fn write(path: &Path, text: &str, options: &Options) -> Result<()> {
    let (repo, target) = (discovery::repo(&options.choice())?, file::resolve(path)?);
    let mut own = vec![repo.bundle_path().to_owned(), repo.journal_path(), repo.quality_folder()];
    own.push(repo.bundle_path().with_file_name(discovery::LINK_FILE));
    own.extend(repo.merged_files().into_iter().flat_map(|files| [files.journal, files.archives]));
    if own.iter().any(|own| target.starts_with(file::canonical(own))) {
        refuse!(
            InvalidArguments,
            "{} is one of the map's own files, and this command never replaces one. Name another with -o.",
            path.display()
        );
    }
    file::replace(path, text.as_bytes())
        .map_err(|error| error.and("Name another file with -o."))?;
    say!("Wrote {} ({} KB).", path.display(), text.len().div_ceil(1000));
    Ok(())
}
