//! The blind spots of a map: those of the reading, and those of what the map stores.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Index, shown_folder};
use crate::error::quoted;
use crate::model::results::{BlindSpot, UnservedRequest};

/// More would cost an agent more to read than they tell.
const MOST_LISTED: usize = 20;

pub(super) fn of(index: &Index) -> Vec<BlindSpot> {
    let (reading, stored) = (&index.reading, &index.finders.stacks);
    let mut spots = Vec::new();
    for stack in stored.iter().filter(|it| reading.stack(&it.id).is_none()) {
        spots.push(BlindSpot {
            what: format!("The stack {} is not in this build", quoted(&stack.id)),
            path: stack.apps.first().map_or(".", String::as_str).to_owned(),
            count: None,
            advice: "Install the newest arkaik-mcp, with its default features.".to_owned(),
        });
    }
    let new = reading.items.iter().filter(|found| stored.iter().all(|it| it.id != found.stack));
    let new = new.map(|it| (it.stack.as_str(), shown_folder(&it.app)));
    for ((id, app), count) in new.counts().into_iter().sorted() {
        spots.push(BlindSpot {
            what: format!(
                "Items of {}, which the map doesn't store",
                reading.stack(id).map_or(id, |it| &it.name)
            ),
            path: app.to_owned(),
            count: Some(count),
            advice: "Run `arkaik-mcp scan --apply --create`, or call sync_map.".to_owned(),
        });
    }
    let of_reading = reading.blind_spots.iter().cloned();
    spots.extend(of_reading.map(|it| BlindSpot {
        what: it.what,
        path: it.path,
        count: it.count,
        advice: it.advice,
    }));
    if spots.len() > MOST_LISTED {
        let (count, advice) =
            (Some(spots.len() + 1 - MOST_LISTED), "Mend those above to see them.".to_owned());
        spots.truncate(MOST_LISTED - 1);
        spots.push(BlindSpot {
            what: "More blind spots".to_owned(),
            path: ".".to_owned(),
            count,
            advice,
        });
    }
    spots
}

/// The folders in which a framework, a language or a way of reaching data is not read.
pub(super) fn of_whole_apps(index: &Index) -> impl Iterator<Item = &str> {
    let paths = index.reading.blind_spots.iter().map(|it| it.path.as_str());
    let is_folder = |path: &&str| *path == "." || !index.files.under(path).is_empty();
    paths.filter(is_folder).chain(super::unseen::unlisted_folders(index))
}

/// With the index of a base, only those that it didn't have.
pub(super) fn unserved(index: &Index, base: Option<&Index>) -> Vec<UnservedRequest> {
    let old = base.iter().flat_map(|it| &it.reading.unserved);
    let old: HashSet<&str> = old.map(|it| it.request.as_str()).collect();
    let listed = index.reading.unserved.iter().filter(|it| !old.contains(&*it.request)).cloned();
    listed
        .map(|it| UnservedRequest { request: it.request, path: it.path, line: it.line as usize })
        .collect()
}
