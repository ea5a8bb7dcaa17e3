//! `find` and `log`: nodes and events as tables, with the filters of `list_nodes` and `get_history`.

use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use super::terminal::{Style, counted, one_line, say, table};
use super::{Options, call, show};
use crate::error::Result;
use crate::model::args::{DescribeHistory, ListNodes};
use crate::tools::shape::{Field, Shape};

const WORDS: &str = "WORDS";

fn filters<A: Shape>() -> impl Iterator<Item = &'static Field> {
    A::FIELDS.iter().filter(|field| !["query", "offset"].contains(&field.name))
}

pub(super) fn find_flags(find: Command) -> Command {
    let words = Arg::new(WORDS).action(ArgAction::Append).help("What to look for, in plain words");
    find.arg(words).args(call::flags(filters::<ListNodes>()))
}

pub(super) fn log_flags(log: Command) -> Command {
    log.args(call::flags(filters::<DescribeHistory>()))
}

pub(super) fn find(options: &Options, given: &ArgMatches) -> Result<()> {
    let mut arguments = call::flagged(filters::<ListNodes>(), given);
    let words = given.get_many::<String>(WORDS).unwrap_or_default().join(" ");
    arguments.insert("query".to_owned(), words.into());
    let found = options.client()?.ask_with::<ListNodes>(arguments.into())?;
    table(found.nodes.iter().map(|node| {
        let title = node.title.clone() + if node.partial { " (some of the words)" } else { "" };
        vec![Style::Bold.on(&node.id), show::status(&node), Style::Plain.on(title)]
    }));
    say_what_is_left(found.nodes.len(), found.total, "node");
    if let Some(note) = &found.note {
        say!("{}", one_line(note));
    }
    Ok(())
}

pub(super) fn log(options: &Options, given: &ArgMatches) -> Result<()> {
    let arguments = call::flagged(filters::<DescribeHistory>(), given).into();
    let history = options.client()?.ask_with::<DescribeHistory>(arguments)?;
    table(history.lines.iter().map(|line| show::event_row(&line)));
    say_what_is_left(history.lines.len(), history.total, "event");
    Ok(())
}

fn say_what_is_left(shown: usize, total: usize, noun: &str) {
    if total == 0 {
        say!("No {noun} matches.");
    } else if total > shown {
        say!("{shown} of {}; --limit shows more.", counted(total, noun));
    }
}
