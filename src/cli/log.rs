//! `log`: the history as sentences, newest first. Its filters are those of `get_history`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::terminal::{counted, say, table};
use super::{Options, call, show};
use crate::error::Result;
use crate::model::args::DescribeHistory;
use crate::tools::shape::{Field, Shape};

fn filters() -> impl Iterator<Item = &'static Field> {
    DescribeHistory::FIELDS.iter().filter(|field| field.name != "offset")
}

pub(super) fn with_flags(log: Command) -> Command {
    log.args(call::flags(filters()))
}

pub(super) fn run(options: &Options, given: &ArgMatches) -> Result<ExitCode> {
    let arguments = call::flagged(filters(), given).into();
    let history = options.client()?.ask_with::<DescribeHistory>(arguments)?;
    table(history.lines.iter().map(|line| show::event_row(&line)));
    if history.total == 0 {
        say!("No event matches.");
    } else if history.total > history.lines.len() {
        say!("{} of {}; --limit shows more.", history.lines.len(), counted(history.total, "event"));
    }
    Ok(ExitCode::SUCCESS)
}
