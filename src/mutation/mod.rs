//! From changes to the next graph and its events, and the gate that they must pass. No IO: the
//! time and the actor are passed in.
//!
//! A handler edits a [`Draft`]. Finished, that is a [`Write`]: the next graph, and the steps that led
//! to it. The gate refuses a write that would leave the map invalid. A store
//! commits one that passes, and answers with a [`Receipt`].

mod backlog;
mod draft;
mod edge_edits;
mod edges;
mod gate;
mod history;
mod lists;
mod node_events;
mod nodes;
mod notes;
mod playlist_edits;
mod project;
pub(crate) mod receipt;
mod rename;
mod repair;
mod shipping;
mod stamp;
mod storable;

pub(crate) use backlog::{file_request, propose_idea, resolve_backlog};
pub(crate) use draft::{Draft, Step, Write};
pub(crate) use edges::{add_edge, remove_edge};
pub(crate) use gate::require_no_conflict;
pub(crate) use nodes::{create_node, delete_node, update_node};
pub(crate) use project::update_project;
pub use receipt::Receipt;
pub(crate) use rename::rename_node;
pub(crate) use shipping::{record_shipment, tag_release};
