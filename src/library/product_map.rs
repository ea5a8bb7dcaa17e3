//! What other programs may ask of a loaded map.

use std::sync::Arc;

use serde_json::Value;

use crate::error::{Result, error, refuse};
use crate::model::{Bundle, Graph, Journal, MAX_TEXT_BYTES, ProductMap, canonical};
use crate::validate::{Verdict, validate};

impl ProductMap {
    /// Reads a bundle, with its embedded journal if it has one, and migrates an older one.
    /// Any JSON is taken; [`validate`](Self::validate) says what is wrong with it.
    pub fn from_json(text: &str) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            refuse!(TooLarge, "The bundle is past the limit of 4 GiB.");
        }
        let bundle = Bundle::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| error!(MalformedFile, "The bundle is not valid JSON at {cause}."))?;
        let journal = Journal::new(bundle.journal.clone().unwrap_or_default(), Vec::new());
        Ok(Self { graph: Arc::new(Graph::new(bundle)), journal: Arc::new(journal) })
    }

    /// The bundle in canonical form. It has a journal only if that was embedded in it.
    pub fn to_json(&self) -> String {
        String::from_utf8_lossy(&canonical::to_bytes(self.graph().bundle())).into_owned()
    }

    /// Runs every rule over the snapshot and the journal.
    pub fn validate(&self) -> Verdict {
        validate(self)
    }

    /// The project's own fields.
    pub fn project(&self) -> Value {
        self.graph().project().to_value()
    }

    /// The node with this id.
    pub fn node(&self, id: &str) -> Option<Value> {
        self.graph().node(id).map(|node| node.to_value())
    }

    /// The nodes, in stored order.
    pub fn nodes(&self) -> impl Iterator<Item = Value> {
        self.graph().nodes().iter().map(|node| node.to_value())
    }

    /// The edges, in stored order.
    pub fn edges(&self) -> impl Iterator<Item = Value> {
        self.graph().edges().iter().map(|edge| edge.to_value())
    }

    /// Each distinct event of the journal and its archives, oldest first.
    pub fn events(&self) -> impl Iterator<Item = Value> {
        self.journal().ordered().iter().map(|event| event.to_value())
    }
}
