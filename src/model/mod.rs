//! The map as data. No IO.
//!
//! Each entity keeps its JSON as the truth and is read through small accessors, so that nothing
//! unknown is lost and any JSON can be held long enough to be validated.

pub mod args;
mod bundle;
pub(crate) mod canonical;
pub(crate) mod code_link;
pub(crate) mod edge;
pub mod event;
mod graph;
pub(crate) mod hunks;
pub(crate) mod ids;
mod journal;
pub(crate) mod journal_text;
pub mod json;
mod lineage;
pub mod metadata;
mod migrate;
mod node;
mod parse;
pub(crate) mod pattern;
pub(crate) mod playlist;
mod product_map;
pub(crate) mod project;
mod record;
mod renames;
pub mod results;
pub(crate) mod shape;
mod table;
mod table_reader;
pub(crate) mod text_index;
pub mod time;
pub mod words;

pub(crate) use bundle::Bundle;
pub use edge::Edge;
pub use event::Event;
pub(crate) use graph::{Graph, Link};
pub(crate) use journal::{Journal, LineFault, SidecarForm, UnreadableLine};
pub use json::{Json, Object};
pub(crate) use lineage::Lineage;
pub use node::Node;
pub(crate) use node::unknown_node;
pub use product_map::ProductMap;
pub use project::Project;
pub use record::Record;
pub(crate) use record::{Occurrence, entity, occurrences};
pub(crate) use renames::Renames;
pub use table::MAX_TEXT_BYTES;
pub(crate) use table_reader::Entities;
pub(crate) use words::CROSS_SURFACE;
pub use words::{DecisionStatus, EdgeType, Platform, Species, Status, Word};

/// The file of a map that has no nodes yet.
pub fn new_bundle(title: &str, now: jiff::Timestamp) -> Vec<u8> {
    canonical::to_bytes(&Bundle::empty(&ids::slug(title), title, &time::format(now)))
}
