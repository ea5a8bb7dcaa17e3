//! `release` and `changelog`: tagging a release, and its notes as Markdown.

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::options::{Options, word};
use super::scan::READING;
use super::terminal::{complain, counted, one_line, print, with_progress};
use crate::error::Result;
use crate::model::results::{GetChangelog, Unrecorded};
use crate::model::words::GetChangelogFormat;
use crate::model::{Platform, args};

const MOST_IDS: usize = 4;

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
        let mut client = options.client()?;
        let asked = args::TagRelease { version, notes, platform, dry_run: true };
        let (preview, _) = client.write(asked.clone())?;
        if dry_run {
            print(&preview.markdown);
        }
        if preview.empty {
            complain(
                "warning: These notes are empty, since no shipment was recorded and nothing went live.",
            );
        }
        if dry_run || preview.empty {
            let unreleased =
                args::GetChangelog { unreleased: true, platform, ..args::GetChangelog::new() };
            let changelog = with_progress(READING, || client.ask(unreleased))?;
            tell_unrecorded(&changelog, dry_run);
        }
        if dry_run {
            complain("This was a dry run, so nothing was written.");
        } else {
            print(&client.write(args::TagRelease { dry_run, ..asked })?.0.markdown);
        }
        Ok(())
    }
}

impl ChangelogCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let (Self { version, unreleased, platform }, format) = (self, GetChangelogFormat::Markdown);
        let asked = args::GetChangelog { version, unreleased, platform, format };
        let mut client = options.client()?;
        let changelog = with_progress(READING, || client.ask(asked))?;
        print(changelog.markdown.as_deref().unwrap_or_default());
        tell_unrecorded(&changelog, true);
        Ok(())
    }
}

/// It goes to standard error, so that standard output has only notes to publish. A shipment that is
/// recorded after a release would go into the next one, so only a preview gives the commands.
fn tell_unrecorded(changelog: &GetChangelog, is_preview: bool) {
    changelog.note.iter().for_each(|note| complain(note));
    let Some(groups) = &changelog.unrecorded else { return };
    let commits = counted(groups.iter().map(|group| group.commit_count).sum(), "commit");
    let opening = format!("The notes miss {commits} whose nodes no shipment names.");
    if is_preview {
        let groups = groups.iter().map(|group| unrecorded(&group)).join("\n\n");
        complain(&format!("{opening} Record those that users would notice:\n\n{groups}\n"));
    } else {
        complain(&format!("{opening} Before a release, `--dry-run` lists such commits."));
    }
}

fn unrecorded(group: &Unrecorded) -> String {
    let mut nodes = group.node_ids.iter().take(MOST_IDS).join(", ");
    if group.node_count > MOST_IDS {
        nodes += &format!(" and {} more", group.node_count - MOST_IDS);
    }
    let mut lines = vec![if group.indirect { format!("Code used by {nodes}") } else { nodes }];
    lines.extend(group.commits.iter().map(|it| format!("  {} {}", it.id, it.subject)));
    if group.commit_count > group.commits.len() {
        lines.push(format!("  and {} more", group.commit_count - group.commits.len()));
    }
    // No shell may find the end of its quotes in a subject, and PowerShell takes curly ones for them too.
    let mut arguments = json!(group.fix)["arguments"].to_string();
    for quote in ['\'', '‘', '’', '‚', '‛'] {
        arguments = arguments.replace(quote, &format!("\\u{:04x}", u32::from(quote)));
    }
    lines.push(format!("  arkaik-mcp call record_shipment '{arguments}'"));
    lines.iter().map(|line| one_line(line)).join("\n")
}
