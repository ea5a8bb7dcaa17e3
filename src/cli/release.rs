//! `release` and `changelog`: tagging a release, and its notes as Markdown.

use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::Options;
use super::terminal::{complain, print};
use crate::error::{Result, refuse};
use crate::model::args::GetChangelog;
use crate::model::words::GetChangelogFormat;
use crate::model::{Platform, Word};
use crate::projection::changelog;
use crate::render::release_notes::markdown;
use crate::store::{Backend, Parts};
use crate::validate::require_shape;

#[derive(Args)]
pub(super) struct ReleaseCommand {
    /// The new version, such as 1.4.0
    #[arg(id = "release", value_name = "VERSION")]
    version: String,

    /// A few words to open the release's notes
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    notes: Option<String>,

    /// Release on this platform alone, and leave the project's version as it is
    #[arg(long, value_parser = PossibleValuesParser::new(Platform::VOCABULARY.words))]
    platform: Option<String>,

    /// Print the notes, but write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
pub(super) struct ChangelogCommand {
    /// Only this release [default: all of them, newest first]
    #[arg(id = "release", value_name = "VERSION")]
    version: Option<String>,

    /// Only what no release holds yet
    #[arg(long, conflicts_with = "release")]
    unreleased: bool,

    /// Leave out the releases of other platforms
    #[arg(long, value_parser = PossibleValuesParser::new(Platform::VOCABULARY.words))]
    platform: Option<String>,
}

impl ReleaseCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        options.require_writing("release")?;
        let mut store = options.store()?;
        if store.backend() == Backend::Hosted {
            refuse!(
                Unsupported,
                "A hosted project can't be released from here: the service has no journal-only write. Nothing was stored."
            );
        }
        let (version, mut notes) = (self.version.trim(), String::new());
        let opening = self.notes.as_deref().filter(|text| !text.trim().is_empty());
        store.transact(Parts::default(), &options.actor(), &mut |draft, _| {
            draft.release(version, opening, self.platform.as_deref().and_then(Platform::parse))?;
            if self.dry_run {
                draft.make_dry_run();
            }
            let (map, receipt) = draft.clone().finish().outcome();
            let all = crate::projection::releases::Releases::of(&map);
            let is_new = |id| receipt.events.iter().any(|event| event.id() == id);
            let index = all.tags.iter().rposition(|tag| is_new(tag.event.id()));
            notes = markdown(index.map(|index| all.release(index)).as_slice());
            Ok(())
        })?;
        print(&notes);
        if self.dry_run {
            complain("This was a dry run, so nothing was written.");
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl ChangelogCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let map = options.store()?.load(Parts { journal: true, ..Parts::default() })?.map;
        require_shape(map.graph())?;
        let asked = GetChangelog {
            version: self.version.clone(),
            unreleased: self.unreleased,
            platform: self.platform.as_deref().and_then(Platform::parse),
            format: GetChangelogFormat::Markdown,
        };
        print(&markdown(&changelog::select(&map, &asked)?));
        Ok(ExitCode::SUCCESS)
    }
}
