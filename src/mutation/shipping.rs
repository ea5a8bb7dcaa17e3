//! Shipments and releases, which are only ever events.

use serde_json::json;
use twox_hash::XxHash3_64;

use super::Draft;
use crate::error::{Result, quoted, refuse};
use crate::model::args::{RecordShipment, TagRelease, UpdateProject};
use crate::model::event::{DELIVERABLE_SHIPPED, HOLDS, RELEASE_TAGGED};
use crate::model::{Event, Node, Object, Platform, ProductMap, Record, Word, ids, results};
use crate::projection::releases::Releases;

pub(crate) fn record_shipment(
    draft: &mut Draft,
    mut given: RecordShipment,
) -> Result<results::RecordShipment> {
    if given.title.trim().is_empty() {
        refuse!(InvalidArguments, "`title` is blank. Say in a line what users got.");
    }
    for id in given.node_ids.iter().flatten() {
        draft.find_node(id).map_err(|error| error.at("node_ids"))?;
    }
    let named = given.deliverable_id.take().unwrap_or_default();
    let fields = Record::from(json!(given)).to_object();
    let base = draft.base().clone();
    let releases = Releases::of(&base);
    let own = || draft.write.events.iter().rev().filter(|it| it.kind() == DELIVERABLE_SHIPPED);
    let latest = |id: &str| {
        let edited = own().find(|event| event.deliverable_id() == Some(id));
        edited.or(releases.shipments.get(id).map(|shipment| &shipment.event))
    };

    let (mut id, mut payload, mut note) = (named.trim().to_owned(), Object::new(), None);
    if id.is_empty() {
        let waiting = releases.shipments.values();
        let waiting = waiting.filter(|it| it.version.is_none() && it.position.is_some());
        let events = own().chain(waiting.map(|shipment| &shipment.event));
        for event in events.filter(|event| event.text("title") == Some(&given.title)) {
            let earlier = event.deliverable_id().unwrap_or_default();
            if content(event) == fields {
                return Ok(unchanged(earlier));
            }
            note = Some(format!(
                "It was stored, but {} has this title too. To edit a deliverable, give its `deliverable_id`.",
                quoted(earlier)
            ));
        }
        // The slug alone would make one deliverable of two that branches record under like titles.
        let hash = XxHash3_64::oneshot(format!("{} {}", draft.now(), given.title).as_bytes());
        let slug = format!("{:.48}-{:08x}", ids::slug(&given.title), hash >> 32);
        id = ids::free(&slug, |id| latest(id).is_some());
    } else if let Some(event) = latest(&id) {
        // A deliverable reads as its last event does, so an edit repeats what it doesn't change.
        payload = content(event);
        if fields.iter().all(|(key, value)| payload.get(key) == Some(value)) {
            return Ok(unchanged(&id));
        }
        if let Some(ids) = payload.get_mut("node_ids") {
            // Since then a node may have been renamed, or its creation reverted.
            let now = |id| releases.lineage().node(id, event).map_or(id, Node::id);
            let existed =
                |id: &&str| draft.node(id).is_some() || !base.journal().timeline(id).is_empty();
            *ids = event.node_ids().map(now).filter(existed).collect();
        }
        note =
            Some("That deliverable was known, so this edits it. It stays in its release.".into());
    }
    payload.extend(fields);
    payload.shift_insert(0, "deliverable_id".to_owned(), id.as_str().into());
    draft.record(Event::draft(DELIVERABLE_SHIPPED, payload.into()));
    Ok(results::RecordShipment { deliverable_id: id, note })
}

/// Only a release of the whole product sets the project's version.
pub(crate) fn tag_release(draft: &mut Draft, given: &TagRelease) -> Result<()> {
    let (version, platform) = (given.version.trim(), given.platform);
    let notes = given.notes.as_deref().filter(|text| !text.trim().is_empty());
    if version.is_empty() || version.contains(char::is_control) {
        refuse!(
            InvalidArguments,
            "The version is blank, or has a control character. Give one such as 1.4.0."
        );
    }
    let is_taken = |tag: &&Event| {
        tag.version() == Some(version)
            && tag.platform().is_none_or(|own| Some(own) == platform.map(Platform::as_str))
    };
    if let Some(tag) = draft.events(RELEASE_TAGGED).find(is_taken) {
        refuse!(
            InvalidArguments,
            "{} was released already, at {}. Choose another version; `arkaik-mcp changelog` lists them.",
            quoted(version),
            quoted(tag.ts())
        );
    }
    if platform.is_none() {
        let version = Some(version.to_owned());
        super::update_project(draft, UpdateProject { version, ..UpdateProject::new() })?;
    }
    let payload = json!({"version": version, "notes": notes, "platform": platform});
    draft.record(Event::draft(RELEASE_TAGGED, payload));
    Ok(())
}

/// What a shipment's event says of it.
fn content(event: &Event) -> Object {
    let mut fields = event.payload();
    fields.retain(|key, _| key != "deliverable_id" && key != "first_ts");
    fields
}

/// A caller that got no reply repeats its call, although the first one was stored.
fn unchanged(id: &str) -> results::RecordShipment {
    let note = Some("It is recorded like this already, so nothing was written.".to_owned());
    results::RecordShipment { deliverable_id: id.to_owned(), note }
}

/// Writes into a new tag what its release holds. That waits until the write's other events have
/// their ids, since the release holds them too. `map` is the map with those events.
pub(super) fn sealed(tag: &Event, map: &ProductMap) -> Event {
    Event(tag.with(HOLDS, Releases::of(map).next(tag.version(), tag.platform()).record()))
}
