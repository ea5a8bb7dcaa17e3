//! Answers to questions about a map. No IO.

pub(crate) mod brief;
pub(crate) mod changelog;
pub(crate) mod detail;
pub(crate) mod diff;
pub(crate) mod health;
pub(crate) mod history;
pub(crate) mod listing;
pub(crate) mod maps;
pub(crate) mod next;
pub(crate) mod overview;
pub(crate) mod playlist_chart;
mod products;
pub(crate) mod releases;
pub(crate) mod search;
pub(crate) mod statuses;
pub(crate) mod subgraph;
pub(crate) mod summary;
pub(crate) mod trace;
