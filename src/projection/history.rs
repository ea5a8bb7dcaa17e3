//! Searching the journal: its events, and the ideas and requests that are not yet part of the map.

use std::cell::LazyCell;

use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, Timestamp};

use super::releases::Releases;
use super::search;
use crate::error::{Error, Result, quoted, refuse};
use crate::model::event::{BASELINE, IDEA_PROPOSED, KINDS, is_in_family};
use crate::model::results::{GetBacklog, GetHistory, List};
use crate::model::{Event, Journal, Lineage, Node, ProductMap, args, time};

pub(crate) fn get_history(map: &ProductMap, filter: args::GetHistory) -> Result<GetHistory<'_>> {
    let journal = map.journal();
    let since = filter.since.as_deref().map(|text| bound("since", text)).transpose()?;
    let until = filter.until.as_deref().map(|text| bound("until", text)).transpose()?;
    let family = filter.r#type.as_deref().map(|kind| family(journal, kind)).transpose()?;
    let node = filter.node_id.as_deref().map(|id| (id, map.timeline(id)));
    let node = node.as_ref().map(|(id, timeline)| (*id, timeline.as_slice()));
    // A deleted node has a history too.
    if let Some((id, [])) = node {
        map.graph().find(id)?;
    }

    let positions = if filter.unreleased {
        Releases::of(map).unreleased_events()
    } else {
        (0..journal.ordered().len()).collect()
    };
    let lineage = LazyCell::new(|| Lineage::of(map));
    let passes = |&(position, event): &(usize, &Event)| {
        let lists = |id| {
            let now = |listed| lineage.node(listed, event).map_or(listed, Node::id);
            let is_gone = map.graph().node(id).is_none();
            event.kind() != BASELINE
                && event.node_ids().any(|listed| now(listed) == id || is_gone && listed == id)
        };
        family.is_none_or(|family| event.is_in_family(family))
            && filter.actor.as_deref().is_none_or(|actor| event.actor() == Some(actor))
            && node
                .is_none_or(|(id, timeline)| timeline.binary_search(&position).is_ok() || lists(id))
            && since.is_none_or(|[first, _]| event.instant().is_some_and(|at| at >= first))
            && until.is_none_or(|[_, last]| event.instant().is_some_and(|at| at <= last))
    };
    let newest_first = positions.into_iter().rev().map(|at| (at, &journal.ordered()[at]));
    let events: Vec<&Event> = newest_first.filter(passes).map(|(_, event)| event).collect();
    Ok(GetHistory { total: events.len(), events: List::of(events, |it| it.listed()), note: None })
}

/// The first and the last instant that a date or a timestamp stands for.
fn bound(argument: &str, text: &str) -> Result<[Timestamp; 2]> {
    const REST_OF_DAY: SignedDuration = SignedDuration::new(86_399, 999_999_999);
    // 9999-12-31 is the usual way to say "no end", and lies just past the last `Timestamp`.
    let is_endless = || Pieces::parse(text.trim()).is_ok_and(|at| at.date().year() == 9999);
    let endless = || if is_endless() { Some(Timestamp::MAX) } else { None };
    let Some(first) = time::instant(text.trim()).or_else(endless) else {
        refuse!(
            InvalidArguments,
            "`{argument}` is {}. Give a date (2026-01-31) or a timestamp (2026-01-31T09:30:00Z).",
            quoted(text)
        );
    };
    let is_date = text.trim().len() <= "2026-01-31".len();
    let end_of_day = first.checked_add(REST_OF_DAY).unwrap_or(Timestamp::MAX);
    Ok([first, if is_date { end_of_day } else { first }])
}

/// A misspelt type is refused, because an empty answer would read as "nothing happened".
fn family<'a>(journal: &Journal, wanted: &'a str) -> Result<&'a str> {
    let family = wanted.trim_end_matches('*').trim_end_matches('.');
    let kinds = || KINDS.iter().copied().chain(journal.ordered().iter().map(Event::kind));
    if kinds().any(|kind| is_in_family(kind, family)) {
        Ok(family)
    } else {
        Err(Error::unknown("event type", wanted, kinds().collect::<foldhash::HashSet<_>>()))
    }
}

const BRIEF_KEYS: [&str; 7] = ["id", "ts", "type", "title", "source", "outcome", "node_id"];

pub(crate) fn get_backlog<'a>(
    map: &'a ProductMap,
    asked: args::GetBacklog,
) -> Result<GetBacklog<'a>> {
    let resolutions = map.resolutions();
    let mut events = if asked.resolved {
        map.journal().ordered().iter().filter(|it| resolutions.contains_key(it.id())).collect()
    } else {
        map.open_backlog()
    };
    if let Some(query) = &asked.query {
        let keys = ["title", "description", "source"];
        events.retain(|event| {
            search::matches(query, &keys.map(|key| event.text(key).unwrap_or_default()))
        });
    }
    let is_brief = asked.brief;
    let list = |events: Vec<&'a Event>| {
        let entries = events.into_iter().map(|it| (it, resolutions.get(it.id()).copied()));
        List::of(entries.collect(), move |&(event, resolution)| {
            let mut fields = event.to_object();
            for key in ["outcome", "reason", "node_id"] {
                let value = resolution.and_then(|event: &Event| event.text(key));
                fields.extend(value.map(|value| (key.to_owned(), value.into())));
            }
            fields.retain(|key, _| !is_brief || BRIEF_KEYS.contains(&key.as_str()));
            Event(fields.into())
        })
    };
    if is_brief {
        return Ok(GetBacklog { items: list(events), ..GetBacklog::default() });
    }
    let (ideas, requests) = events.iter().partition(|event| event.kind() == IDEA_PROPOSED);
    let (ideas, requests) = (Some(list(ideas)), Some(list(requests)));
    Ok(GetBacklog { ideas, requests, items: list(events), note: None })
}
