//! The events that tell the difference between two versions of a node. Every difference has one.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::model::canonical::{self, same};
use crate::model::event::{
    DECISION_STATUS_CHANGED, NODE_STATUS_CHANGED, NODE_UPDATED, REF_ADDED, REF_REMOVED,
};
use crate::model::metadata::{
    DECISION_STATUS, PLATFORM_NOTES, PLATFORM_SCREENSHOTS, PLATFORM_STATUSES, REFS,
};
use crate::model::{Event, Json, Node, Object};

/// The longest text that an event repeats, in UTF-16 units. A longer one is only named.
const MAX_QUOTED: usize = 512;

pub(super) fn between(old: &Node, new: &Node) -> Vec<Event> {
    let mut recorder = Recorder { old, new, events: Vec::new(), fields: Vec::new() };
    let differs = |key: &str| !same(old.field(key).as_deref(), new.field(key).as_deref());
    if differs("status") {
        recorder.status(old.status_name(), new.status_name(), None);
    }
    let top_level = ["species", "title", "description", "platforms"].into_iter();
    recorder.fields.extend(top_level.filter(|key| differs(key)).map(str::to_owned));
    for key in changed_keys(old.metadata(), new.metadata()) {
        recorder.metadata(key);
    }
    if old.field("metadata").is_some() && old.metadata().is_none() && new.metadata().is_some() {
        recorder.fields.push("metadata".to_owned());
    }
    recorder.finish()
}

fn changed_keys<'a>(old: Option<&'a Object>, new: Option<&'a Object>) -> BTreeSet<&'a str> {
    let keys = [old, new].into_iter().flatten().flat_map(Object::keys).map(String::as_str);
    keys.filter(|key| !same(old.field(key), new.field(key))).collect()
}

struct Recorder<'a> {
    old: &'a Node,
    new: &'a Node,
    events: Vec<Event>,
    /// What has no event of its own, and goes into one `node.updated`.
    fields: Vec<String>,
}

impl Recorder<'_> {
    fn event(&mut self, kind: &str, payload: Value) {
        let mut fields = Object::from_iter([("node_id".to_owned(), self.new.id().into())]);
        fields.extend(payload.as_object().cloned().unwrap_or_default());
        self.events.push(Event::draft(kind, fields.into()));
    }

    fn status(&mut self, from: &str, to: &str, platform: Option<&str>) {
        self.event(NODE_STATUS_CHANGED, json!({"from": from, "to": to, "platform": platform}));
    }

    fn metadata(&mut self, key: &str) {
        let (old, new) = (self.old, self.new);
        let told = self.events.len() + self.fields.len();
        let [before, after] = [old, new].map(|node| node.meta(key).and_then(Value::as_object));
        match key {
            PLATFORM_STATUSES => {
                for platform in changed_keys(before, after) {
                    let from = before.text(platform).unwrap_or(old.status_name());
                    let to = after.text(platform).unwrap_or(new.status_name());
                    self.status(from, to, Some(platform));
                }
            }
            PLATFORM_NOTES | PLATFORM_SCREENSHOTS => {
                let platforms = changed_keys(before, after).into_iter();
                self.fields.extend(platforms.map(|platform| format!("metadata.{key}.{platform}")));
            }
            DECISION_STATUS if old.decision_status() != new.decision_status() => {
                let payload = json!({"from": old.decision_status(), "to": new.decision_status()});
                self.event(DECISION_STATUS_CHANGED, payload);
            }
            REFS => self.refs(),
            _ => {}
        }
        if self.events.len() + self.fields.len() == told {
            self.fields.push(format!("metadata.{key}"));
        }
    }

    fn refs(&mut self) {
        let [old, new] = [self.old, self.new].map(|node| {
            let named = node.refs().iter().filter_map(|one| Some((one.text("id")?, one)));
            named.collect::<IndexMap<&str, &Value>>()
        });
        for (id, added) in new.iter().filter(|(id, _)| !old.contains_key(*id)) {
            let payload =
                json!({"ref_id": id, "ref_type": added.field("type"), "url": added.field("url")});
            self.event(REF_ADDED, payload);
        }
        for id in old.keys().filter(|id| !new.contains_key(*id)) {
            self.event(REF_REMOVED, json!({"ref_id": id}));
        }
        if new.iter().any(|(id, now)| old.get(id).is_some_and(|was| !same(Some(was), Some(now)))) {
            self.fields.push(format!("metadata.{REFS}"));
        }
    }

    fn finish(mut self) -> Vec<Event> {
        self.fields.sort_by(|a, b| canonical::compare(a, b));
        let texts = match self.fields.as_slice() {
            [] => return self.events,
            [only] => self.old.text(only).zip(self.new.text(only)),
            _ => None,
        };
        let is_short = |text: &str| text.encode_utf16().count() <= MAX_QUOTED;
        let (from, to) = texts.filter(|(from, to)| is_short(from) && is_short(to)).unzip();
        self.event(NODE_UPDATED, json!({"fields": self.fields, "from": from, "to": to}));
        self.events
    }
}
