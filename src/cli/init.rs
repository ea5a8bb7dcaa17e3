//! `init`: a new map, and the git settings that let branches merge it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use jiff::Timestamp;

use super::options::word;
use super::terminal::{say, shown_path};
use super::{Options, merge_setup, scan};
use crate::error::{Result, refuse};
use crate::file;
use crate::model::{Status, new_bundle};
use crate::store::discovery;
use crate::store::repo::RepoStore;

#[derive(Args)]
pub(super) struct InitCommand {
    /// Write the example product, with its history and two audits, instead of an empty map
    #[arg(long)]
    example: bool,

    /// The product's name [default: the repository folder's name]
    #[arg(long, conflicts_with = "example")]
    title: Option<String>,

    /// Also draw the map from the code: its screens, endpoints and tables, and the edges between them
    #[arg(long, conflicts_with = "example")]
    scan: bool,

    /// The status of what the scan finds [default: live]
    #[arg(long, requires = "scan", value_parser = word::<Status>())]
    status: Option<Status>,
}

impl InitCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        options.require_writing("init")?;
        if discovery::is_hosted(&options.choice())? {
            refuse!(
                Unsupported,
                "The map here is a hosted project, so a new file would not be served. To make one all the same, pass --bundle."
            );
        }
        let store = discovery::repo(&options.choice())?;
        let files = if self.example { example_files(&store) } else { self.empty(&store) };
        // A link that is refused must leave no half of a map behind.
        files.iter().try_for_each(|(path, _)| file::resolve(path).map(drop))?;
        if let Some((taken, _)) = files.iter().rfind(|(path, _)| fs::symlink_metadata(path).is_ok())
        {
            refuse!(
                Unsupported,
                "{} exists already, and nothing was changed. `arkaik-mcp doctor` checks an existing map.",
                shown_path(taken)
            );
        }
        for (path, bytes) in &files {
            file::create(path, bytes)?;
            say!("Created {}", shown_path(path));
        }
        for setting in merge_setup::missing(&store) {
            let done = setting.and_then(|setting| setting.apply()).map_err(|error| {
                error
                    .at("The map was created, but git is not set up to merge it")
                    .and("Mend that, then run `arkaik-mcp doctor --fix`.")
            })?;
            say!("{done}");
        }
        if self.example {
            say!("\nNext, look around with `arkaik-mcp status`.");
        } else if self.scan {
            self.draw(options)?;
        } else {
            say!("\nNext, draw the map from the code with `arkaik-mcp scan --apply --create`.");
        }
        say!("To connect an agent, run `arkaik-mcp setup claude`, or name another host.");
        Ok(ExitCode::SUCCESS)
    }

    fn draw(&self, options: &Options) -> Result<()> {
        let drawn = scan::draw(&mut options.client()?, self.status.or(Some(Status::Live)))
            .map_err(|error| {
                error
                    .at("The map was created, but is empty")
                    .and("Mend that, then run `arkaik-mcp scan --apply --create`.")
            })?;
        say!();
        let Some(id) = drawn.sample.last() else {
            scan::show_blind_spots(&drawn.blind_spots);
            say!(
                "No screen, endpoint or table was found. docs/code.md in the manual says how to write rules for them."
            );
            return Ok(());
        };
        scan::show_drawn(&drawn, "arkaik-mcp");
        say!(
            "Next, look at a node with `arkaik-mcp show {id}`, or at all of them with `arkaik-mcp report`."
        );
        Ok(())
    }

    fn empty(&self, store: &RepoStore) -> Vec<(PathBuf, Vec<u8>)> {
        let quality = store.quality_folder();
        let folder =
            quality.ancestors().nth(2).and_then(Path::file_name).map(|name| name.to_string_lossy());
        let titles = [self.title.as_deref(), folder.as_deref()].into_iter().flatten();
        let title = titles.map(str::trim).find(|title| !title.is_empty()).unwrap_or("Product");
        vec![
            (store.journal_path(), Vec::new()),
            (store.bundle_path().to_owned(), new_bundle(title, Timestamp::now())),
        ]
    }
}

macro_rules! example {
    ($path:expr) => {
        include_bytes!(concat!("../../fixtures/example/docs/", $path)).as_slice()
    };
}

/// Each file of the embedded example, at the place where this store would look for it. The bundle is last,
/// so that a map that exists is whole.
pub(super) fn example_files(store: &RepoStore) -> Vec<(PathBuf, Vec<u8>)> {
    macro_rules! quality {
        ($path:literal) => {
            (store.quality_folder().join($path), example!(concat!("quality/", $path)))
        };
    }
    let files = [
        quality!("profile.json"),
        quality!("audits/2026-03/scores.json"),
        quality!("audits/2026-03/findings.json"),
        quality!("audits/2026-06/scores.json"),
        quality!("audits/2026-06/findings.json"),
        (store.journal_path(), example!("arkaik/journal.jsonl")),
        (store.bundle_path().to_owned(), example!("arkaik/bundle.json")),
    ];
    files.map(|(path, bytes)| (path, bytes.to_vec())).into()
}
