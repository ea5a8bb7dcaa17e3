//! `find`: the ranked search as a table. Its filters are those of `list_nodes`.

use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::terminal::{Style, counted, one_line, say, table};
use super::{Options, call, show};
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::tools::shape::{Field, Shape};

const WORDS: &str = "WORDS";

fn filters() -> impl Iterator<Item = &'static Field> {
    ListNodes::FIELDS.iter().filter(|field| !["query", "offset"].contains(&field.name))
}

pub(super) fn with_flags(find: Command) -> Command {
    let words = Arg::new(WORDS).action(ArgAction::Append).help("What to look for, in plain words");
    find.arg(words).args(call::flags(filters()))
}

pub(super) fn run(options: &Options, given: &ArgMatches) -> Result<ExitCode> {
    let mut arguments = call::flagged(filters(), given);
    let words: Vec<&str> =
        given.get_many::<String>(WORDS).into_iter().flatten().map(String::as_str).collect();
    arguments.insert("query".to_owned(), words.join(" ").into());
    let found = options.client()?.ask_with::<ListNodes>(arguments.into())?;
    let rows = found.nodes.iter().map(|node| {
        let title = one_line(&node.title) + if node.partial { " (some of the words)" } else { "" };
        vec![(one_line(&node.id), Some(Style::Bold)), show::status(&node), (title, None)]
    });
    table(rows);
    if found.total == 0 {
        say!("No node matches.");
    } else if found.total > found.nodes.len() {
        say!("{} of {}; --limit shows more.", found.nodes.len(), counted(found.total, "node"));
    }
    if let Some(note) = &found.note {
        say!("{}", one_line(note));
    }
    Ok(ExitCode::SUCCESS)
}
