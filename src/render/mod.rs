//! Projections as text for people: Mermaid and Markdown. No IO. A map's own text always stays text.

pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod escape;
pub(crate) mod events;
pub(crate) mod markdown;
pub(crate) mod mermaid;
pub(crate) mod release_notes;
#[cfg(feature = "cli")]
pub(crate) mod report;
