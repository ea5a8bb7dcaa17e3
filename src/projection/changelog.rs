//! The releases that a caller asks for, as `get_changelog` lists them.

use foldhash::HashSet;
use indexmap::IndexSet;
use serde::Serialize;

use super::releases::{Announcement, Release, Releases, Shipment};
use crate::error::{Error, ErrorKind, Result, quoted, refuse, shortened};
use crate::model::args::GetChangelog;
use crate::model::{Event, Platform, ProductMap, Word};

const MOST_VERSIONS_NAMED: usize = 50;

/// Either `releases`, or one version with what it holds.
#[derive(Default, Serialize)]
pub(crate) struct Changelog<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub releases: Option<Vec<ReleaseSummary<'a>>>,
    #[serde(flatten)]
    span: Option<Span<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<&'a Event>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deliverables: Option<Vec<Deliverable<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now_live: Option<Vec<Announcement>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<Vec<Announcement>>,
    /// With that format, in place of all the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    markdown: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Span<'a> {
    from_version: Option<&'a str>,
    to_version: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    platform: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReleaseSummary<'a> {
    pub version: &'a str,
    pub ts: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<&'a str>,
    pub event_count: usize,
}

#[derive(Serialize)]
pub(crate) struct Deliverable<'a> {
    deliverable_id: &'a str,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    pub node_ids: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    platform: Option<String>,
    ts: &'a str,
    #[serde(rename = "releaseVersion")]
    release_version: Option<&'a str>,
}

impl Changelog<'_> {
    pub fn of_markdown(markdown: String) -> Self {
        Self { markdown: Some(markdown), ..Self::default() }
    }
}

/// The releases of one version, or what is unreleased. With neither, all of them. Newest first.
pub(crate) fn select<'a>(map: &'a ProductMap, asked: &GetChangelog) -> Result<Vec<Release<'a>>> {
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
    selected.extend(matching(&all, asked).map(|index| all.release(index)));
    match &asked.version {
        Some(version) if selected.is_empty() => Err(unknown_version(&all, version, asked.platform)),
        _ => Ok(selected),
    }
}

/// Newest first. A release of the whole product is one for each platform too.
fn matching(all: &Releases, asked: &GetChangelog) -> impl Iterator<Item = usize> {
    (0..all.tags.len()).rev().filter(|&index| {
        let tag = &all.tags[index];
        asked.version.as_ref().is_none_or(|version| version == tag.version)
            && tag.event.platform().zip(asked.platform).is_none_or(|(own, it)| own == it.as_str())
    })
}

pub(crate) fn changelog<'a>(map: &'a ProductMap, asked: &GetChangelog) -> Result<Changelog<'a>> {
    if asked.unreleased || asked.version.is_some() {
        return Ok(contents(select(map, asked)?));
    }
    let all = Releases::of(map);
    let releases = matching(&all, asked).map(|index| summary(&all, index)).collect();
    Ok(Changelog { releases: Some(releases), ..Changelog::default() })
}

pub(crate) fn summary<'a>(all: &Releases<'a>, index: usize) -> ReleaseSummary<'a> {
    let tag = &all.tags[index];
    ReleaseSummary {
        version: tag.version,
        ts: tag.event.ts(),
        platform: tag.event.platform(),
        notes: tag.event.text("notes"),
        event_count: all.event_count(tag),
    }
}

/// The releases of one version, which are given newest first, as one.
pub(crate) fn contents(mut releases: Vec<Release<'_>>) -> Changelog<'_> {
    releases.reverse();
    let tags = || releases.iter().filter_map(|release| release.tag);
    let platforms: IndexSet<_> = tags().map(Event::platform).collect();
    let notes: IndexSet<_> = tags().filter_map(|tag| tag.text("notes")).collect();
    let span = Span {
        from_version: releases.first().and_then(|release| release.previous),
        to_version: tags().find_map(Event::version),
        notes: (!notes.is_empty()).then(|| Vec::from_iter(notes).join("\n")),
        platform: if platforms.len() == 1 { platforms[0] } else { None },
    };
    let (mut seen_events, mut seen_shipments) = (HashSet::default(), HashSet::default());
    let events = releases.iter().flat_map(|release| release.events.iter().copied());
    let shipments = releases.iter().flat_map(|release| &release.shipments);
    let shipments = shipments.filter(|shipment| seen_shipments.insert(shipment.id));
    Changelog {
        span: Some(span),
        events: Some(events.filter(|event| seen_events.insert(*event as *const Event)).collect()),
        deliverables: Some(shipments.map(deliverable).collect()),
        now_live: distinct(releases.iter().flat_map(|release| &release.now_live)),
        removed: distinct(releases.iter().flat_map(|release| &release.removed)),
        ..Changelog::default()
    }
}

fn distinct<'a>(all: impl Iterator<Item = &'a Announcement>) -> Option<Vec<Announcement>> {
    let distinct: IndexSet<_> = all.collect();
    (!distinct.is_empty()).then(|| distinct.into_iter().cloned().collect())
}

pub(crate) fn deliverable<'a>(shipment: &Shipment<'a>) -> Deliverable<'a> {
    let text = |key| shipment.event.text(key).map(str::to_owned);
    Deliverable {
        deliverable_id: shipment.id,
        title: text("title").unwrap_or_default(),
        summary: text("summary"),
        url: text("url"),
        node_ids: shipment.event.node_ids().map(str::to_owned).collect(),
        platform: text("platform"),
        ts: shipment.first_ts,
        release_version: shipment.version,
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
    let message = format!("There is no release {}{scope}. {advice}", quoted(version));
    Error::new(ErrorKind::NotFound, message).with("versions", known)
}
