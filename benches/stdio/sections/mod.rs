//! What is measured. Each section prints its own tables.

pub(crate) mod accuracy;
pub(crate) mod brief;
pub(crate) mod code;
pub(crate) mod compare;
pub(crate) mod growth;
pub(crate) mod hook;
pub(crate) mod joining;
pub(crate) mod page;
pub(crate) mod proof;
pub(crate) mod reading;
pub(crate) mod replay;
mod scaling;
pub(crate) mod shapes;
