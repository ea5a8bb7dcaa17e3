//! What each release holds, and what none holds yet. Every view of a release is drawn from here.
//!
//! Our tags carry their contents under `holds`, so no merge or revert changes them. A bare tag, as
//! other Arkaik tools write it, holds what lies before it in time and is in no earlier release.

mod announcements;

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Value, json};

use self::announcements::{Track, is_news};
use crate::model::event::{DELIVERABLE_SHIPPED, HOLDS, RELEASE_TAGGED};
use crate::model::results::Announcement;
use crate::model::{Event, Json, Lineage, Node, Platform, ProductMap, Word};

/// What a release holds or, without a tag, what the next one would.
pub(crate) struct ReleaseContents<'a> {
    pub tag: Option<&'a Event>,
    pub previous: Option<&'a str>,
    /// Those of its events that the journal still has, oldest first.
    pub events: Vec<&'a Event>,
    pub shipments: Vec<Shipment<'a>>,
    pub now_live: Vec<Announcement>,
    /// The nodes that were live and are archived.
    pub removed: Vec<Announcement>,
}

#[derive(Clone)]
pub(crate) struct Shipment<'a> {
    pub id: &'a str,
    /// Its last event, which is how it reads.
    pub event: Event,
    pub first_ts: &'a str,
    /// The first stable release that holds it. Two branches may each have released it.
    pub version: Option<&'a str>,
    /// Where its first event is, unless a revert has taken it out of the journal.
    pub position: Option<usize>,
}

pub(crate) struct Tag<'a> {
    pub event: &'a Event,
    pub version: &'a str,
    position: usize,
    /// What a prerelease holds still waits for a stable release.
    is_stable: bool,
    /// The positions of its events, and the ids of its shipments.
    events: Vec<usize>,
    shipments: Vec<&'a str>,
}

pub(crate) struct Releases<'a> {
    map: &'a ProductMap,
    events: &'a [Event],
    /// Oldest first.
    pub tags: Vec<Tag<'a>>,
    pub shipments: IndexMap<&'a str, Shipment<'a>>,
    lineage: OnceCell<Lineage<'a>>,
    /// The positions of each track's status events.
    moves: OnceCell<HashMap<Track<'a>, Vec<usize>>>,
}

impl<'a> Releases<'a> {
    pub fn of(map: &'a ProductMap) -> Self {
        let events = map.journal().ordered();
        let (tags, shipments, lineage, moves) = Default::default();
        let mut all = Self { map, events, tags, shipments, lineage, moves };
        for (position, event) in events.iter().enumerate() {
            match event.kind() {
                RELEASE_TAGGED => all.tags.extend(Tag::new(event, position)),
                DELIVERABLE_SHIPPED => {
                    if let Some(id) = event.deliverable_id() {
                        all.add_shipment(id, event.clone(), event.ts(), Some(position));
                    }
                }
                _ => {}
            }
        }
        all.fill_recorded_tags();
        all.fill_bare_tags();
        for tag in all.tags.iter().filter(|tag| tag.is_stable) {
            for id in &tag.shipments {
                all.shipments[*id].version.get_or_insert(tag.version);
            }
        }
        all
    }

    pub fn lineage(&self) -> &Lineage<'a> {
        self.lineage.get_or_init(|| Lineage::of(self.map))
    }

    fn add_shipment(&mut self, id: &'a str, event: Event, ts: &'a str, position: Option<usize>) {
        let new = Shipment { id, event: event.clone(), first_ts: ts, version: None, position };
        let known = self.shipments.entry(id).or_insert(new);
        if known.event.id() != event.id() && known.event.order() < event.order() {
            known.event = event;
        }
    }

    fn fill_recorded_tags(&mut self) {
        let mut holders: HashMap<&str, Vec<usize>> = HashMap::default();
        for index in 0..self.tags.len() {
            let Some(holds) = self.tags[index].event.object(HOLDS) else { continue };
            holds.texts("event_ids").for_each(|id| holders.entry(id).or_default().push(index));
            for copy in holds.list("shipments") {
                let Some(id) = copy.text("deliverable_id") else { continue };
                let first_ts = copy.text("first_ts").unwrap_or_default();
                self.add_shipment(id, copy.clone().into(), first_ts, None);
                self.shipments[id].first_ts = first_ts;
                self.tags[index].shipments.push(id);
            }
        }
        for (position, event) in self.events.iter().enumerate() {
            for &index in holders.get(event.id()).into_iter().flatten() {
                self.tags[index].events.push(position);
            }
        }
    }

    /// Gives each event to the next bare tag. News waits for one that covers its platform.
    fn fill_bare_tags(&mut self) {
        let (mut held, mut held_shipments) = (vec![false; self.events.len()], HashSet::default());
        let mut waiting: HashMap<Vec<String>, Vec<usize>> = HashMap::default();
        let last_stable = self.tags.iter().rposition(|tag| tag.is_bare() && tag.is_stable);
        let mut start = 0;
        for index in 0..self.tags.len() {
            let tag = &self.tags[index];
            if !tag.is_bare() {
                if tag.is_stable {
                    tag.events.iter().for_each(|&position| held[position] = true);
                    held_shipments.extend(tag.shipments.iter().copied());
                }
                continue;
            }
            let (platform, mut events) = (tag.event.platform(), Vec::new());
            for position in start..tag.position {
                let event = &self.events[position];
                if platform.is_some() && is_news(event) {
                    let platforms = self.platforms(event).into_iter().map(str::to_owned);
                    waiting.entry(platforms.collect()).or_default().push(position);
                } else if !is_tag(event) {
                    events.push(position);
                }
            }
            start = tag.position;
            let due = waiting.extract_if(|platforms, _| covers(platform, platforms));
            events.extend(due.flat_map(|(_, positions)| positions));
            events.retain(|&position| !held[position]);
            events.sort_unstable();
            let shipments = events.iter().filter_map(|&position| {
                let shipment = self.shipments.get(self.events[position].deliverable_id()?)?;
                if shipment.position == Some(position) { Some(shipment.id) } else { None }
            });
            let shipments = shipments.filter(|id| !held_shipments.contains(id)).collect();
            let tag = &mut self.tags[index];
            (tag.events, tag.shipments) = (events, shipments);
            // A bare stable tag doesn't repeat its prereleases, so their work is out for good.
            tag.is_stable |= Some(index) < last_stable;
        }
    }

    /// How many events a release held when it was tagged.
    pub fn event_count(&self, tag: &Tag<'a>) -> usize {
        match tag.event.object(HOLDS) {
            Some(holds) => holds.list("event_ids").len(),
            None => self.events_of(tag).count(),
        }
    }

    fn events_of(&self, tag: &Tag<'a>) -> impl Iterator<Item = &'a Event> {
        let only = if tag.is_bare() { tag.event.platform() } else { None };
        tag.events.iter().map(|&position| &self.events[position]).filter(move |event| {
            only.is_none_or(|platform| is_news(event) || self.platforms(event).contains(&platform))
        })
    }

    /// What one of `tags` holds.
    pub fn contents(&self, index: usize) -> ReleaseContents<'a> {
        let tag = &self.tags[index];
        let mut shipments: Vec<Shipment> =
            tag.shipments.iter().map(|id| self.shipments[*id].clone()).collect();
        if !tag.is_stable {
            shipments.iter_mut().for_each(|shipment| shipment.version = Some(tag.version));
        }
        let (previous, [now_live, removed]) = match tag.event.object(HOLDS) {
            Some(holds) => {
                let read = |stored: &Value| Announcement {
                    node_id: stored.text("node_id").unwrap_or_default().to_owned(),
                    title: stored.text("title").unwrap_or_default().to_owned(),
                    platforms: stored.texts("platforms").map(str::to_owned).collect(),
                };
                let list = |key| holds.list(key).iter().map(read).collect();
                (holds.text("from_version"), ["now_live", "removed"].map(list))
            }
            None => (
                self.tags[..index].last().map(|before| before.version),
                self.announcements(&tag.events, Some(tag.position)),
            ),
        };
        let events = self.events_of(tag).collect();
        ReleaseContents { tag: Some(tag.event), previous, events, shipments, now_live, removed }
    }

    /// What the next release would hold, given its version if that is chosen yet. The releases of
    /// one version for several platforms each tell what they share.
    pub fn next(&self, version: Option<&str>, platform: Option<&str>) -> ReleaseContents<'a> {
        let (previous, positions, shipments) = self.unheld(version, platform);
        let [now_live, removed] = self.announcements(&positions, None);
        let events = positions.iter().map(|&position| &self.events[position]).collect();
        ReleaseContents { tag: None, previous, events, shipments, now_live, removed }
    }

    /// The tag of the newest stable release that was for the whole product, or for this platform.
    pub fn last_stable(&self, platform: Option<&str>) -> Option<&'a Event> {
        let mut tags = self.tags.iter().rev().filter(|tag| tag.is_stable).map(|tag| tag.event);
        tags.find(|tag| tag.platform().is_none_or(|own| Some(own) == platform))
    }

    /// The positions of the events that no stable release holds.
    pub fn unreleased_events(&self) -> Vec<usize> {
        self.unheld(None, None).1
    }

    fn unheld(
        &self,
        version: Option<&str>,
        platform: Option<&str>,
    ) -> (Option<&'a str>, Vec<usize>, Vec<Shipment<'a>>) {
        let (mut held, mut held_shipments) = (vec![false; self.events.len()], HashSet::default());
        let (mut previous, is_preview) = (None, version.is_some_and(is_prerelease));
        for tag in self.tags.iter().filter(|tag| Some(tag.version) != version) {
            if tag.is_stable || is_preview {
                tag.events.iter().for_each(|&position| held[position] = true);
                held_shipments.extend(tag.shipments.iter().copied());
                previous = Some(tag.version);
            }
        }
        let is_due = |event| self.is_due(event, platform);
        let events = self.events.iter().enumerate();
        let events = events.filter(|&(at, event)| !held[at] && !is_tag(event) && is_due(event));
        let shipments = self.shipments.values().filter(|it| !held_shipments.contains(it.id));
        let shipments =
            shipments.filter(|it| it.position.is_some_and(|at| is_due(&self.events[at])));
        (previous, events.map(|(position, _)| position).collect(), shipments.cloned().collect())
    }

    /// The platforms that an event is about, in order. With none, it is about all.
    fn platforms(&self, event: &'a Event) -> Vec<&str> {
        let shipment = event.deliverable_id().and_then(|id| self.shipments.get(id));
        let latest = shipment.map_or(event, |shipment| &shipment.event);
        if let Some(own) = latest.platform() {
            return vec![own];
        }
        let shipped = shipment.into_iter().flat_map(|shipment| shipment.event.node_ids());
        let ids = event.node_id().into_iter().chain(event.ends()).chain(shipped);
        let nodes = ids.filter_map(|id| self.lineage().node(id, event));
        nodes.flat_map(Node::platforms).sorted_unstable().dedup().collect()
    }
}

impl<'a> Tag<'a> {
    fn new(event: &'a Event, position: usize) -> Option<Self> {
        let version = event.version()?;
        let is_stable = !is_prerelease(version);
        Some(Self { event, version, position, is_stable, events: vec![], shipments: vec![] })
    }

    fn is_bare(&self) -> bool {
        self.event.object(HOLDS).is_none()
    }
}

impl ReleaseContents<'_> {
    pub fn has_news(&self) -> bool {
        !(self.shipments.is_empty() && self.now_live.is_empty() && self.removed.is_empty())
    }

    /// The `holds` of its tag: all that the notes say, and the ids of the events.
    pub fn record(&self) -> Value {
        let copy = |shipment: &Shipment| shipment.event.with("first_ts", shipment.first_ts);
        json!({
            "from_version": self.previous,
            "shipments": Vec::from_iter(self.shipments.iter().map(copy)),
            "now_live": self.now_live,
            "removed": self.removed,
            "event_ids": Vec::from_iter(self.events.iter().map(|event| event.id())),
        })
    }
}

fn is_tag(event: &Event) -> bool {
    event.kind() == RELEASE_TAGGED && event.version().is_some()
}

/// Whether a release for one platform, or for all, takes what is about `platforms`.
fn covers(release: Option<&str>, platforms: &[impl AsRef<str>]) -> bool {
    platforms.is_empty() || release.is_none_or(|own| platforms.iter().any(|it| it.as_ref() == own))
}

/// Such as `1.0.0-rc.1`, `v2-beta` or `3.1rc2`, but not a date, a name, or `2.0-ios`.
fn is_prerelease(version: &str) -> bool {
    let version = version.trim_start_matches(['v', 'V']);
    let suffix = version.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &version[..version.len() - suffix.len()];
    let word = suffix.trim_start_matches('-').split(|c: char| !c.is_alphabetic()).next();
    let word = word.unwrap_or_default().to_lowercase();
    let is_semantic = number.contains('.') && suffix.starts_with('-');
    let is_named = ["alpha", "beta", "rc", "pre"].contains(&word.as_str());
    !number.is_empty() && (is_named || is_semantic && Platform::parse(&word).is_none())
}

#[cfg(test)]
#[test]
fn a_prerelease_is_told_by_its_suffix() {
    let previews = ["1.0.0-rc.1", "v2-beta", "3.1rc2", "1.0.0-1", "1.2-nightly+5"];
    let stable = ["1.0.0", "1.0.0+a-b", "2026-01-15", "2.0-iOS", "first-graph", "beta", "", "v"];
    assert_eq!(previews.map(is_prerelease), [true; 5]);
    assert_eq!(stable.map(is_prerelease), [false; 8]);
}
