//! Living in an agent's host: connecting a repository to one, and answering its hooks.

pub(crate) mod hook;
pub(crate) mod setup;
pub(crate) mod table;

include!(concat!(env!("OUT_DIR"), "/generated/setups.rs"));
