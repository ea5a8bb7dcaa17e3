//! The History view: an index, and a view for each version with what `changelog` prints of it.

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use minijinja::{Value, context};
use serde::Serialize;

use super::templates::{Templates, shown};
use super::text;
use crate::error::Result;
use crate::model::{Event, ProductMap};
use crate::projection::changelog::deliverable;
use crate::projection::releases::{ReleaseContents, Releases};

/// No version's address is this, since its slash would be encoded.
const UNRELEASED: &str = "history/next/release";

pub(super) struct History<'a> {
    pub views: Vec<Value>,
    /// What the overview says of the newest releases.
    pub index: Vec<Value>,
    /// Newest first.
    pub shipments: Vec<Shipment>,
    /// By a node's id, the positions of the shipments that name it.
    pub shipments_of: HashMap<&'a str, Vec<usize>>,
}

/// Its title, its version and the address of its release.
#[derive(Serialize)]
pub(super) struct Shipment(String, Option<String>, String);

impl<'a> History<'a> {
    pub fn of(templates: &Templates, map: &'a ProductMap) -> Result<Self> {
        let (events, all) = (map.journal().ordered(), Releases::of(map));
        let next = all.next(None, None);
        let tagged = (0..all.tags.len()).rev().map(|index| all.contents(index));
        let releases: Vec<ReleaseContents> = [next].into_iter().chain(tagged).collect();

        let (mut shipments, mut shipments_of) = (Vec::new(), HashMap::<_, Vec<_>>::default());
        let shipped = releases.iter().flat_map(|release| release.shipments.iter().rev());
        for shipment in shipped.unique_by(|shipment| shipment.id) {
            let (event, version) = (&shipment.event, shipment.version);
            for node in event.node_ids().filter_map(|id| all.lineage().node(id, event)) {
                shipments_of.entry(node.id()).or_default().push(shipments.len());
            }
            let title = event.filled("title").unwrap_or(shipment.id).to_owned();
            shipments.push(Shipment(title, version.map(str::to_owned), address(version)));
        }

        // One version may be released for each platform in turn.
        let (mut index, mut by_address) = (Vec::new(), IndexMap::<String, Vec<Value>>::new());
        for release in &releases {
            let address = address(release.tag.and_then(Event::version));
            let positions = release.events.iter().filter_map(|it| events.element_offset(it));
            let about = context! {
                address => address.clone(),
                version => release.tag.and_then(Event::version),
                platform => release.tag.and_then(Event::platform),
                ts => release.tag.map(Event::ts),
                notes => release.tag.and_then(|tag| tag.text("notes")),
                shipped => shown(&release.shipments.iter().map(deliverable).collect_vec()),
                now_live => shown(&release.now_live),
                removed => shown(&release.removed),
                event_count => release.events.len(),
                events => runs(positions),
            };
            index.push(about.clone());
            by_address.entry(address).or_default().push(about);
        }
        let backlog = map.open_backlog().into_iter().rev().map(|it| {
            let [title, description, source] =
                ["title", "description", "source"].map(|key| it.filled(key));
            context! { title, description, source, kind => it.kind(), ts => it.ts() }
        });
        let about = context! { has_journal => !events.is_empty(), index => index.clone(), backlog => Value::from_iter(backlog) };
        let mut views = vec![templates.view("history", "history", about)?];
        for (address, releases) in by_address {
            views.push(templates.view("release", &address, context! { releases })?);
        }
        Ok(Self { views, index, shipments, shipments_of })
    }
}

fn address(version: Option<&str>) -> String {
    version.map_or(UNRELEASED.to_owned(), |version| format!("history/{}", text::encoded(version)))
}

/// Positions in the journal as runs, such as `0-5 9-9`. A release's events mostly follow one another.
pub(super) fn runs(positions: impl Iterator<Item = usize>) -> String {
    let runs = positions.map(|at| (at, at)).coalesce(|run, next| {
        if run.1 + 1 == next.0 { Ok((run.0, next.1)) } else { Err((run, next)) }
    });
    runs.map(|(first, last)| format!("{first}-{last}")).join(" ")
}
