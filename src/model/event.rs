//! One entry of the journal: `{id, ts, actor, type, …payload}`.

use jiff::Timestamp;
use serde_json::Value;

pub(crate) use super::words::event_types::*;
use super::{Object, Record, entity, time};

/// Who our events are by, unless the caller names someone else.
pub const ACTOR: &str = "arkaik-mcp";

/// The key under which our `release.tagged` carries what the release holds.
pub(crate) const HOLDS: &str = "holds";

/// Whether an event type is `family` itself, or continues it as `node.created` does `node`.
pub(crate) fn is_in_family(kind: &str, family: &str) -> bool {
    kind.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

entity!(Event: id = "id", ts = "ts", kind = "type";
    optional: node_id, edge_id, platform, deliverable_id, version);

impl Event {
    /// An event that has no `id`, `ts` or `actor` yet. A `null` in the payload is left out.
    pub fn draft(kind: &str, payload: Value) -> Self {
        let mut fields = Object::from_iter([("type".to_owned(), kind.into())]);
        if let Value::Object(payload) = payload {
            fields.extend(payload);
        }
        Self(Record::without_nulls(fields.into()))
    }

    pub fn stamped(&self, id: &str, ts: &str, actor: &str) -> Self {
        let envelope = [("id", id), ("ts", ts), ("actor", actor)];
        let mut fields =
            Object::from_iter(envelope.map(|(key, text)| (key.to_owned(), text.into())));
        fields.extend(self.to_object());
        Self(fields.into())
    }

    /// Its fields, without those that every event has.
    pub fn payload(&self) -> Object {
        let mut fields = self.to_object();
        fields.retain(|key, _| !["id", "ts", "actor", "type"].contains(&key.as_str()));
        fields
    }

    /// The event for a listing. What a release holds can be long, and is the changelog's to give.
    pub fn listed(&self) -> Self {
        if self.kind() != RELEASE_TAGGED {
            return self.clone();
        }
        let fields = self.fields().filter(|(key, _)| *key != HOLDS);
        let fields = fields.map(|(key, value)| (key.to_owned(), value.to_value().into_owned()));
        Self(Object::from_iter(fields).into())
    }

    pub fn has_envelope(&self) -> bool {
        ["id", "ts", "type"].iter().all(|key| self.text(key).is_some())
    }

    pub fn instant(&self) -> Option<Timestamp> {
        time::instant(self.ts())
    }

    /// Our order of events. One whose `ts` is no date comes first.
    pub fn order(&self) -> (Option<Timestamp>, &str, &str) {
        (self.instant(), self.ts(), self.id())
    }

    /// The order that other Arkaik tools use.
    pub fn text_order(&self) -> (&str, &str) {
        (self.ts(), self.id())
    }

    pub fn is_in_family(&self, family: &str) -> bool {
        is_in_family(self.kind(), family)
    }

    pub fn actor(&self) -> Option<&str> {
        self.filled("actor")
    }

    pub fn node_ids(&self) -> impl Iterator<Item = &str> {
        self.texts("node_ids")
    }

    /// The source and the target of an `edge.added`.
    pub fn ends(&self) -> impl Iterator<Item = &str> {
        ["source_id", "target_id"].into_iter().filter_map(|key| self.text(key))
    }

    /// The status that a status event ends on.
    pub fn destination(&self) -> &str {
        self.text("to").unwrap_or_default()
    }

    /// For a status event, the sequence that it extends: (type, node, platform).
    pub fn track(&self) -> Option<(&str, &str, Option<&str>)> {
        let kind = self.kind();
        let changes_status = matches!(kind, NODE_STATUS_CHANGED | DECISION_STATUS_CHANGED);
        if !changes_status {
            return None;
        }
        Some((kind, self.node_id()?, self.platform()))
    }

    /// The keys under which this event names nodes that must have existed at some time.
    pub fn node_keys(&self) -> &'static [&'static str] {
        match self.kind() {
            NODE_UPDATED | NODE_STATUS_CHANGED | NODE_DELETED | DECISION_STATUS_CHANGED => {
                &["node_id"]
            }
            REF_ADDED | REF_REMOVED | REF_STATUS_CHANGED => &["node_id"],
            IDEA_PROPOSED | REQUEST_FILED => &["node_id"],
            EDGE_ADDED => &["source_id", "target_id"],
            DELIVERABLE_SHIPPED => &["node_ids"],
            _ => &[],
        }
    }

    /// The nodes under `node_keys`.
    pub fn named_nodes(&self) -> impl Iterator<Item = &str> {
        self.node_keys().iter().flat_map(|key| self.text(key).into_iter().chain(self.texts(key)))
    }

    /// The nodes whose existence this event puts on record.
    pub fn introduced_nodes(&self) -> impl Iterator<Item = &str> {
        let (created, baseline) = match self.kind() {
            NODE_CREATED => (self.node_id(), None),
            BASELINE => (None, Some(self.node_ids())),
            _ => (None, None),
        };
        created.into_iter().chain(baseline.into_iter().flatten())
    }
}
