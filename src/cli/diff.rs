//! `diff`: what a change does to the map.

use clap::{Args, ValueEnum};
use serde_json::json;

use super::Options;
use super::terminal::{Style, one_line, paint, print, say};
use crate::error::Result;
use crate::model::args::{DescribeDiff, DiffMap};
use crate::model::words::DiffMapFormat::{List, Markdown};
use crate::tools::Reads;

#[derive(Args)]
pub(super) struct DiffCommand {
    /// The earlier revision. A...B compares B with the commit at which it parted from A
    #[arg(default_value = "HEAD")]
    from: String,

    /// The later revision [default: the working tree]
    to: Option<String>,

    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Terminal)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Terminal,
    /// As diff_map gives it, without pages
    Json,
    /// For a comment on a pull request, with a picture
    Markdown,
}

impl DiffCommand {
    pub fn run(&self, options: &Options) -> Result<()> {
        let (from, to) = (self.from.clone(), self.to.clone());
        match self.format {
            Format::Json => {
                say!("{}", json!(self.ask(options, DiffMap { from, to, format: List })?))
            }
            Format::Markdown => {
                let diff = self.ask(options, DiffMap { from, to, format: Markdown })?;
                print(&diff.markdown.unwrap_or_default());
            }
            Format::Terminal => {
                let diff = self.ask(options, DescribeDiff { from, to })?;
                diff.wiring.iter().for_each(|sentence| say!("{}", one_line(sentence)));
                if !diff.wiring.is_empty() {
                    say!();
                }
                for line in &diff.lines {
                    let style = match line.sign.as_str() {
                        "+" => Style::Green,
                        "-" => Style::Red,
                        "~" => Style::Yellow,
                        "*" => Style::Blue,
                        _ => Style::Dim,
                    };
                    paint(style, &line.sign);
                    say!(" {}", one_line(&line.text));
                }
                say!("{}", diff.summary);
            }
        }
        Ok(())
    }

    fn ask<A: Reads>(&self, options: &Options, arguments: A) -> Result<A::Result> {
        if self.to.is_some() || self.from.contains("..") {
            options.client()?.ask_without_map(arguments)
        } else {
            options.client()?.ask(arguments)
        }
    }
}
