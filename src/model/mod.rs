//! The map as data. No IO.
//!
//! Each entity keeps its JSON as the truth and is read through small accessors, so that nothing
//! unknown is lost and any JSON can be held long enough to be validated.

pub(crate) mod args;
mod bundle;
pub(crate) mod canonical;
pub(crate) mod code_link;
mod edge;
pub(crate) mod event;
mod graph;
pub(crate) mod ids;
mod journal;
pub(crate) mod journal_text;
pub(crate) mod json;
mod lineage;
pub(crate) mod metadata;
mod migrate;
mod node;
mod parse;
pub(crate) mod pattern;
pub(crate) mod playlist;
mod product_map;
pub(crate) mod project;
mod record;
mod renames;
pub(crate) mod results;
mod table;
mod table_reader;
pub(crate) mod text_index;
pub(crate) mod time;
pub(crate) mod words;

pub(crate) use bundle::Bundle;
pub(crate) use edge::Edge;
pub(crate) use event::Event;
pub(crate) use graph::{Graph, Link};
pub(crate) use journal::{Journal, LineFault, SidecarForm, UnreadableLine};
pub(crate) use json::{Json, Object};
pub(crate) use lineage::Lineage;
pub(crate) use node::{Node, unknown_node};
pub use product_map::ProductMap;
pub(crate) use project::Project;
pub(crate) use record::{Record, entity};
pub(crate) use renames::Renames;
pub(crate) use table::MAX_TEXT_BYTES;
pub(crate) use table_reader::Entities;
pub(crate) use words::{CROSS_SURFACE, DecisionStatus, EdgeType, Platform, Species, Status, Word};
