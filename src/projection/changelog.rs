//! The releases that a caller asks for, as `get_changelog` lists them.

use indexmap::IndexSet;
use itertools::Itertools;

use super::releases::{ReleaseContents, Releases, Shipment};
use crate::error::{Error, Result, error, quoted, refuse, shortened};
use crate::model::results::{Announcement, Deliverable, GetChangelog, List, Release};
use crate::model::{Event, Platform, ProductMap, Word, args};

const MOST_VERSIONS_NAMED: usize = 50;

/// The releases of one version, or what is unreleased. With neither, all of them. Newest first.
pub(crate) fn select<'a>(
    map: &'a ProductMap,
    asked: &args::GetChangelog,
) -> Result<Vec<ReleaseContents<'a>>> {
    let all = Releases::of(map);
    let mut selected = Vec::new();
    if asked.version.is_none() {
        let next = all.next(None, asked.platform.map(Platform::as_str));
        if asked.unreleased {
            return Ok(vec![next]);
        } else if next.has_news() {
            selected.push(next);
        }
    } else if asked.unreleased {
        refuse!(
            InvalidArguments,
            "What is unreleased has no version. Give `version` or `unreleased`, not both."
        );
    }
    selected.extend(matching(&all, asked).map(|index| all.contents(index)));
    match &asked.version {
        Some(version) if selected.is_empty() => Err(unknown_version(&all, version, asked.platform)),
        _ => Ok(selected),
    }
}

/// Newest first. A release of the whole product is one for each platform too.
fn matching(all: &Releases, asked: &args::GetChangelog) -> impl Iterator<Item = usize> {
    (0..all.tags.len()).rev().filter(|&index| {
        let tag = &all.tags[index];
        asked.version.as_ref().is_none_or(|version| version == tag.version)
            && tag.event.platform().zip(asked.platform).is_none_or(|(own, it)| own == it.as_str())
    })
}

pub(crate) fn changelog<'a>(
    map: &'a ProductMap,
    asked: &args::GetChangelog,
) -> Result<GetChangelog<'a>> {
    if asked.unreleased || asked.version.is_some() {
        return Ok(joined(select(map, asked)?));
    }
    let all = Releases::of(map);
    let indexes = matching(&all, asked).collect();
    let releases = List::of(indexes, move |&index| summary(&all, index));
    Ok(GetChangelog { releases: Some(releases), ..GetChangelog::default() })
}

pub(crate) fn summary(all: &Releases, index: usize) -> Release {
    let tag = &all.tags[index];
    Release {
        version: tag.version.to_owned(),
        ts: tag.event.ts().to_owned(),
        platform: tag.event.platform().map(str::to_owned),
        notes: tag.event.text("notes").map(str::to_owned),
        event_count: all.event_count(tag),
    }
}

/// The releases of one version, which are given newest first, as one.
pub(crate) fn joined(mut releases: Vec<ReleaseContents<'_>>) -> GetChangelog<'_> {
    releases.reverse();
    let tags = || releases.iter().filter_map(|release| release.tag);
    let platforms: IndexSet<_> = tags().map(Event::platform).collect();
    let notes: IndexSet<_> = tags().filter_map(|tag| tag.text("notes")).collect();
    let events = releases.iter().flat_map(|release| release.events.iter().copied());
    let events = events.unique_by(|event| std::ptr::from_ref(*event)).collect();
    let shipments = releases.iter().flat_map(|it| &it.shipments).unique_by(|it| it.id);
    GetChangelog {
        from_version: Some(releases.first().and_then(|first| first.previous).map(str::to_owned)),
        to_version: Some(tags().find_map(Event::version).map(str::to_owned)),
        notes: notes.into_iter().map(str::to_owned).reduce(|all, next| format!("{all}\n{next}")),
        platform: if platforms.len() == 1 { platforms[0].map(str::to_owned) } else { None },
        events: Some(List::of(events, |&event| Event::clone(event))),
        deliverables: Some(shipments.map(deliverable).collect()),
        now_live: distinct(releases.iter().flat_map(|release| &release.now_live)),
        removed: distinct(releases.iter().flat_map(|release| &release.removed)),
        ..GetChangelog::default()
    }
}

fn distinct<'a>(
    all: impl Iterator<Item = &'a Announcement>,
) -> Option<List<'static, Announcement>> {
    let list: List<_> = all.unique_by(|it| (&it.node_id, &it.platforms)).cloned().collect();
    if list.is_empty() { None } else { Some(list) }
}

pub(crate) fn deliverable(shipment: &Shipment) -> Deliverable {
    let text = |key| shipment.event.text(key).map(str::to_owned);
    Deliverable {
        deliverable_id: shipment.id.to_owned(),
        title: text("title").unwrap_or_default(),
        summary: text("summary"),
        url: text("url"),
        node_ids: shipment.event.node_ids().map(str::to_owned).collect(),
        platform: text("platform"),
        ts: shipment.first_ts.to_owned(),
        release_version: shipment.version.map(str::to_owned),
    }
}

fn unknown_version(all: &Releases, version: &str, platform: Option<Platform>) -> Error {
    let versions: IndexSet<&str> = all.tags.iter().rev().map(|tag| tag.version).collect();
    let known: Vec<_> =
        versions.iter().take(MOST_VERSIONS_NAMED).map(|it| shortened(it, 60)).collect();
    let advice = match versions.len() {
        0 => "Nothing has been released yet.".to_owned(),
        1..=MOST_VERSIONS_NAMED => format!("The releases are: {}.", known.join(", ")),
        count => format!("The newest of {count} are: {}.", known.join(", ")),
    };
    let scope = platform.map(|platform| format!(" for {platform}")).unwrap_or_default();
    error!(NotFound, "There is no release {}{scope}. {advice}", quoted(version))
        .with("versions", known)
}
