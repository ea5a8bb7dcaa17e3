//! The project, with the maps and products that its metadata declares.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::code_link::{CodeRule, CodeStack};
use super::words::MapKind;
use super::{EdgeType, Json, Object, Species, Word, entity};

pub(crate) const CODE_STACKS: &str = "code_stacks";
pub(crate) const CODE_RULES: &str = "code_rules";
pub(crate) const MAPS: &str = "maps";
pub(crate) const PRODUCTS: &str = "products";

entity!(Project: id = "id");

impl Default for Project {
    fn default() -> Self {
        Self(Object::new().into())
    }
}

impl Project {
    pub fn root_node_id(&self) -> Option<&str> {
        self.text("root_node_id").filter(|id| !id.is_empty())
    }

    pub fn metadata(&self) -> Option<&Object> {
        self.object("metadata")
    }

    /// One of the lists in its metadata, as stored.
    pub fn stored(&self, key: &str) -> &[Value] {
        self.metadata().map_or(&[], |metadata| metadata.list(key))
    }

    /// The rules that have the right shape. The validator warns of the others.
    pub fn code_rules(&self) -> Vec<CodeRule> {
        self.stored(CODE_RULES).iter().filter_map(|rule| CodeRule::parse(rule).ok()).collect()
    }

    pub fn code_stacks(&self) -> Vec<CodeStack> {
        self.stored(CODE_STACKS).iter().filter_map(|it| CodeStack::parse(it).ok()).collect()
    }

    /// A blank id declares nothing, and the first of two equal ids wins.
    pub fn products(&self) -> IndexMap<&str, &Value> {
        let mut products = IndexMap::new();
        for product in self.stored(PRODUCTS) {
            if let Some(id) = product.filled("id") {
                products.entry(id).or_insert(product);
            }
        }
        products
    }

    /// The built-in maps, then the stored ones that can be used.
    pub(crate) fn maps(&self) -> impl Iterator<Item = MapDefinition<'_>> {
        let usable = |map: &&Value| {
            map.text("title").is_some() && map.text("id").is_some_and(|id| !is_built_in_map(id))
        };
        let built_in = MapKind::ALL.iter().map(|kind| Cow::Owned(built_in_map(*kind)));
        built_in
            .chain(self.stored(MAPS).iter().filter(usable).map(Cow::Borrowed))
            .map(MapDefinition)
    }
}

pub(crate) fn is_built_in_map(id: &str) -> bool {
    MapKind::parse(id).is_some()
}

fn built_in_map(kind: MapKind) -> Value {
    match kind {
        MapKind::Journey => json!({
            "id": kind,
            "title": "Journey",
            "description": "The flows and views that a user moves through.",
            "kind": kind,
        }),
        MapKind::System => json!({
            "id": kind,
            "title": "System",
            "description": "The views, and the endpoints and data models behind them.",
            "kind": kind,
            "layout": {"algorithm": "organic"},
        }),
    }
}

/// A named part of the graph.
#[derive(Serialize)]
pub(crate) struct MapDefinition<'a>(Cow<'a, Value>);

impl MapDefinition<'_> {
    pub fn id(&self) -> &str {
        self.0.text("id").unwrap_or_default()
    }

    pub fn product(&self) -> Option<&str> {
        self.0.filled("product")
    }

    pub fn root_node_id(&self) -> Option<&str> {
        self.0.text("root_node_id")
    }

    /// Other Arkaik tools read a negative depth as no bound, and round a fraction up.
    pub fn depth(&self) -> Option<u64> {
        self.0.number("depth").filter(|depth| *depth >= 0.0).map(|depth| depth.ceil() as u64)
    }

    pub fn species(&self) -> Vec<&str> {
        use Species::{ApiEndpoint, DataModel, Flow, View};
        self.words("species", &[Flow, View], &[View, ApiEndpoint, DataModel])
    }

    pub fn edge_types(&self) -> Vec<&str> {
        use EdgeType::{Calls, Composes, Displays, Queries};
        self.words("edge_types", &[Composes], &[Calls, Displays, Queries])
    }

    fn words<W: Word>(&self, key: &str, journey: &[W], system: &[W]) -> Vec<&str> {
        if self.0.field(key).is_some_and(Value::is_array) {
            return self.0.texts(key).collect();
        }
        let defaults = match self.0.text("kind").and_then(MapKind::parse) {
            Some(MapKind::Journey) => journey,
            Some(MapKind::System) => system,
            None => &[],
        };
        defaults.iter().map(|word| word.as_str()).collect()
    }
}
