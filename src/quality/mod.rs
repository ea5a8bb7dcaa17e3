//! Kritik quality audits. No IO.

use std::sync::Arc;

use serde_json::Value;

use crate::error::Result;
use crate::model::Object;

/// A project's quality state. No tool reads it yet.
#[derive(Clone, Default)]
pub(crate) struct Quality {}

impl Quality {
    /// From the files under `docs/quality`, by their paths below it.
    pub fn from_files(_files: &[(String, Arc<Value>)]) -> Result<Self> {
        Ok(Self {})
    }

    /// From a hosted bundle's `quality` section.
    pub fn from_section(_section: Option<&Object>) -> Result<Self> {
        Ok(Self {})
    }

    /// The files that a write changed.
    pub fn changed_files(&self) -> Vec<(String, Vec<u8>)> {
        Vec::new()
    }
}
