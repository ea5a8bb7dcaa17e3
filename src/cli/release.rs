//! `release` and `changelog`: tagging a release, and its notes as Markdown.

use clap::Args;

use super::options::{Options, word};
use super::terminal::{complain, print};
use crate::error::Result;
use crate::model::words::GetChangelogFormat;
use crate::model::{Platform, args};

#[derive(Args)]
pub(super) struct ReleaseCommand {
    /// The new version, such as 1.4.0
    #[arg(id = "release", value_name = "VERSION")]
    version: String,

    /// A few words to open the release's notes
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    notes: Option<String>,

    /// Release on this platform alone, and leave the project's version as it is
    #[arg(long, value_parser = word::<Platform>())]
    platform: Option<Platform>,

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
    #[arg(long, value_parser = word::<Platform>())]
    platform: Option<Platform>,
}

impl ReleaseCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let Self { version, notes, platform, dry_run } = self;
        let asked = args::TagRelease { version, notes, platform, dry_run };
        let (release, _) = options.client()?.write(asked)?;
        print(&release.markdown);
        if dry_run {
            complain("This was a dry run, so nothing was written.");
        }
        Ok(())
    }
}

impl ChangelogCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let (Self { version, unreleased, platform }, format) = (self, GetChangelogFormat::Markdown);
        let asked = args::GetChangelog { version, unreleased, platform, format };
        print(&options.client()?.ask(asked)?.markdown.unwrap_or_default());
        Ok(())
    }
}
