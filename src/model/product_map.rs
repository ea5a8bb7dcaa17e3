//! A graph and its history, as they were at one moment.

use std::sync::Arc;

use super::{Graph, Journal};

/// A product map as it was when it was loaded: the snapshot and its journal. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct ProductMap {
    pub(crate) graph: Arc<Graph>,
    pub(crate) journal: Arc<Journal>,
}

impl ProductMap {
    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }
}
