//! The ideas and requests that are not yet part of the map.

use serde::Serialize;

use crate::model::event::{IDEA_PROPOSED, REQUEST_FILED};
use crate::model::{Event, ProductMap};

#[derive(Serialize)]
pub(crate) struct Backlog<'a> {
    pub ideas: Vec<&'a Event>,
    pub requests: Vec<&'a Event>,
    pub items: Vec<&'a Event>,
}

pub(crate) fn backlog(map: &ProductMap) -> Backlog<'_> {
    let is_open = |event: &&Event| {
        matches!(event.kind(), IDEA_PROPOSED | REQUEST_FILED)
            && event.node_id().is_none_or(|id| map.graph().node(id).is_none())
    };
    let items: Vec<&Event> = map.journal().ordered().iter().filter(is_open).collect();
    let (ideas, requests) = items.iter().partition(|event| event.kind() == IDEA_PROPOSED);
    Backlog { ideas, requests, items }
}
