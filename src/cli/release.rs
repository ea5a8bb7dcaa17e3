//! `release` and `changelog`: tagging a release, and its notes as Markdown.

use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::Options;
use super::terminal::{complain, print};
use crate::error::Result;
use crate::model::words::GetChangelogFormat;
use crate::model::{Platform, Word, args};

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
        let (release, _) = options.client()?.write(args::TagRelease {
            version: self.version.clone(),
            notes: self.notes.clone(),
            platform: self.platform.as_deref().and_then(Platform::parse),
            dry_run: self.dry_run,
        })?;
        print(&release.markdown);
        if self.dry_run {
            complain("This was a dry run, so nothing was written.");
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl ChangelogCommand {
    pub fn run(&self, options: &Options) -> Result<ExitCode> {
        let changelog = options.client()?.ask(args::GetChangelog {
            version: self.version.clone(),
            unreleased: self.unreleased,
            platform: self.platform.as_deref().and_then(Platform::parse),
            format: GetChangelogFormat::Markdown,
        })?;
        print(&changelog.markdown.unwrap_or_default());
        Ok(ExitCode::SUCCESS)
    }
}
