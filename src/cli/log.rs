//! `log`: the history as sentences, newest first. Its filters are those of `get_history`.

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::terminal::{Style, Styled, counted, one_line, say, table};
use super::{Options, call};
use crate::error::Result;
use crate::model::args::GetHistory;
use crate::model::{Event, Graph, time};
use crate::projection::history::get_history;
use crate::render::events;
use crate::tools::Settings;
use crate::tools::shape::{Field, Shape};
use crate::validate::require_shape;

fn filters() -> impl Iterator<Item = &'static Field> {
    GetHistory::FIELDS.iter().filter(|field| field.name != "offset")
}

pub(super) fn with_flags(log: Command) -> Command {
    log.args(call::flags(filters()))
}

pub(super) fn run(options: &Options, given: &ArgMatches) -> Result<ExitCode> {
    let (mut store, settings) = (options.store()?, Settings::default());
    let call =
        settings.admit(store.backend(), "get_history", call::flagged(filters(), given).into())?;
    let (map, limit) = (store.load(call.parts())?.map, call.limit());
    require_shape(map.graph())?;
    let events = get_history(&map, call.arguments_for(map.graph())?)?.events;
    table(&events.iter().take(limit).map(|event| row(&event, map.graph())).collect::<Vec<_>>());
    if events.is_empty() {
        say!("No event matches.");
    } else if events.len() > limit {
        say!("{limit} of {}; --limit shows more.", counted(events.len(), "event"));
    }
    Ok(ExitCode::SUCCESS)
}

/// When it happened in UTC, who did it, and what.
pub(super) fn row(event: &Event, graph: &Graph) -> Vec<Styled> {
    let when = event.instant().map_or_else(|| event.ts().to_owned(), time::format);
    let when: String = when.replace('T', " ").chars().take("2026-01-31 09:30".len()).collect();
    vec![
        (one_line(&when), Some(Style::Dim)),
        (one_line(event.actor().unwrap_or_default()), Some(Style::Dim)),
        (one_line(&events::sentence(event, graph)), None),
    ]
}
