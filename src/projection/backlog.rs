//! The ideas and requests that are not yet part of the map.

use super::search;
use crate::model::event::IDEA_PROPOSED;
use crate::model::results::{GetBacklog, List};
use crate::model::{Event, ProductMap, args};

const BRIEF_KEYS: [&str; 7] = ["id", "ts", "type", "title", "source", "outcome", "node_id"];

pub(crate) fn backlog<'a>(map: &'a ProductMap, asked: &args::GetBacklog) -> GetBacklog<'a> {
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
        return GetBacklog { items: list(events), ..GetBacklog::default() };
    }
    let (ideas, requests) = events.iter().partition(|event| event.kind() == IDEA_PROPOSED);
    let (ideas, requests) = (Some(list(ideas)), Some(list(requests)));
    GetBacklog { ideas, requests, items: list(events), note: None }
}
