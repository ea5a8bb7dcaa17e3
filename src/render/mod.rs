//! Projections as text for people: Mermaid and Markdown. No IO. A map's own text always stays text.

pub mod annotations;
pub(crate) mod brief;
pub mod check;
pub(crate) mod diff;
pub mod escape;
pub mod events;
pub mod markdown;
pub(crate) mod mermaid;
pub mod proof;
pub(crate) mod release_notes;
#[cfg(feature = "cli")]
pub(crate) mod report;
pub(crate) mod wiring;
