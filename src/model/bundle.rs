//! The snapshot file: `{schema_version?, project, nodes, edges, journal?, quality?}`.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::{Value, json};

use super::json::{self, SyntaxError};
use super::parse::ValueReader;
use super::{Edge, Entities, Event, Json, Node, Object, Project, migrate};

pub(super) const SCHEMA_VERSION: u64 = 3;

/// Any JSON, read as a bundle as far as it is one, and migrated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bundle {
    pub project: Project,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The embedded journal, if there is one.
    pub journal: Option<Vec<Event>>,
    /// Every other top-level key, and a `journal` that is no array.
    pub rest: Arc<Object>,
    /// Those of `project`, `nodes` and `edges` that are missing or of the wrong type.
    pub misshapen: Vec<&'static str>,
}

impl Bundle {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        // The direct route builds no tree of the whole file, but takes only the expected shapes.
        serde_json::from_str(text).or_else(|_| json::parse_stored(text).map(Self::from))
    }

    pub fn empty(id: &str, title: &str, now: &str) -> Self {
        Self::from(json!({
            "schema_version": SCHEMA_VERSION,
            "project": {"id": id, "title": title, "created_at": now, "updated_at": now},
            "nodes": [],
            "edges": [],
        }))
    }

    pub fn embeds_journal(&self) -> bool {
        self.journal.is_some()
    }

    pub fn has_misshapen_journal(&self) -> bool {
        self.rest.contains_key("journal")
    }

    pub fn quality(&self) -> Option<&Object> {
        self.rest.object("quality")
    }

    /// A bundle of which no key has been read yet.
    fn unread() -> Self {
        Self { misshapen: vec!["project", "nodes", "edges"], ..Self::default() }
    }

    /// Takes the other keys, once all have been read.
    fn migrated(mut self, mut rest: Object) -> Self {
        migrate::migrate(&mut rest, &mut self.nodes);
        Self { rest: Arc::new(rest), ..self }
    }
}

impl From<Value> for Bundle {
    fn from(value: Value) -> Self {
        fn entities<T: From<Value>>(items: Vec<Value>) -> Vec<T> {
            items.into_iter().map(T::from).collect()
        }
        let (mut bundle, mut rest) = (Self::unread(), Object::new());
        let Value::Object(fields) = value else { return bundle.migrated(rest) };
        for (key, value) in fields {
            match (key.as_str(), value) {
                ("project", project @ Value::Object(_)) => bundle.project = project.into(),
                ("nodes", Value::Array(items)) => bundle.nodes = entities(items),
                ("edges", Value::Array(items)) => bundle.edges = entities(items),
                ("journal", Value::Array(items)) => bundle.journal = Some(entities(items)),
                (_, value) => drop(rest.insert(key.clone(), value)),
            }
            bundle.misshapen.retain(|due| *due != key || rest.contains_key(&key));
        }
        bundle.migrated(rest)
    }
}

impl<'de> Deserialize<'de> for Bundle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::unread())
    }
}

impl<'de> Visitor<'de> for Bundle {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a bundle")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let (mut seen, mut rest) = (foldhash::HashSet::default(), Object::new());
        while let Some(key) = map.next_key::<String>()? {
            if !seen.insert(key.clone()) {
                return Err(de::Error::custom("not a plain object"));
            }
            self.misshapen.retain(|due| *due != key);
            match key.as_str() {
                "project" => self.project = map.next_value()?,
                "nodes" => self.nodes = map.next_value::<Entities<_>>()?.0,
                "edges" => self.edges = map.next_value::<Entities<_>>()?.0,
                "journal" => self.journal = Some(map.next_value::<Entities<_>>()?.0),
                _ => drop(rest.insert(key, map.next_value_seed(ValueReader::STORED)?)),
            }
        }
        Ok(self.migrated(rest))
    }
}
