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
        match serde_json::from_str::<TopLevel>(text) {
            Ok(parts) => Ok(parts.into()),
            Err(_) => json::parse_stored(text).map(Self::from),
        }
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
}

/// A bundle's keys as they were read, before the migration.
#[derive(Default)]
struct TopLevel {
    project: Option<Project>,
    nodes: Option<Vec<Node>>,
    edges: Option<Vec<Edge>>,
    journal: Option<Vec<Event>>,
    rest: Object,
}

impl From<TopLevel> for Bundle {
    fn from(parts: TopLevel) -> Self {
        let present = [
            ("project", parts.project.is_some()),
            ("nodes", parts.nodes.is_some()),
            ("edges", parts.edges.is_some()),
        ];
        let (mut nodes, mut rest) = (parts.nodes.unwrap_or_default(), parts.rest);
        migrate::migrate(&mut rest, &mut nodes);
        Self {
            project: parts.project.unwrap_or_default(),
            nodes,
            edges: parts.edges.unwrap_or_default(),
            journal: parts.journal,
            rest: Arc::new(rest),
            misshapen: present.iter().filter(|(_, is)| !is).map(|(key, _)| *key).collect(),
        }
    }
}

impl From<Value> for Bundle {
    fn from(value: Value) -> Self {
        fn entities<T: From<Value>>(items: Vec<Value>) -> Option<Vec<T>> {
            Some(items.into_iter().map(T::from).collect())
        }
        let mut parts = TopLevel::default();
        let Value::Object(fields) = value else { return parts.into() };
        for (key, value) in fields {
            match (key.as_str(), value) {
                ("project", project @ Value::Object(_)) => parts.project = Some(project.into()),
                ("nodes", Value::Array(items)) => parts.nodes = entities(items),
                ("edges", Value::Array(items)) => parts.edges = entities(items),
                ("journal", Value::Array(items)) => parts.journal = entities(items),
                (_, value) => drop(parts.rest.insert(key, value)),
            }
        }
        parts.into()
    }
}

impl<'de> Deserialize<'de> for TopLevel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for TopLevel {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a bundle")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut seen = foldhash::HashSet::default();
        while let Some(key) = map.next_key::<String>()? {
            if !seen.insert(key.clone()) {
                return Err(de::Error::custom("not a plain object"));
            }
            match key.as_str() {
                "project" => self.project = Some(map.next_value()?),
                "nodes" => self.nodes = Some(map.next_value::<Entities<_>>()?.0),
                "edges" => self.edges = Some(map.next_value::<Entities<_>>()?.0),
                "journal" => self.journal = Some(map.next_value::<Entities<_>>()?.0),
                _ => drop(self.rest.insert(key, map.next_value_seed(ValueReader::STORED)?)),
            }
        }
        Ok(self)
    }
}
