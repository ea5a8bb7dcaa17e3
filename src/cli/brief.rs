//! `brief`: what to know before a change.

use clap::Args;

use super::options::Options;
use super::terminal::{print, with_progress};
use crate::error::Result;
use crate::model::args;

#[derive(Args)]
pub(super) struct BriefCommand {
    /// The task in plain words, which may include nodes' ids
    #[arg(required_unless_present = "paths")]
    words: Vec<String>,

    /// Files or folders that the task changes, from the repository's root
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    paths: Option<Vec<String>>,
}

impl BriefCommand {
    pub fn run(self, options: &Options) -> Result<()> {
        let query = Some(self.words.join(" "));
        let asked = args::GetBrief { query, paths: self.paths, ..args::GetBrief::new() };
        let mut client = options.client()?;
        print(&with_progress(super::scan::READING, || client.ask(asked))?.markdown);
        Ok(())
    }
}
