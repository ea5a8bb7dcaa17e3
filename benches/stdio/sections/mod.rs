//! What is measured. Each section prints its own tables.

pub(crate) mod compare;
pub(crate) mod growth;
mod scaling;
pub(crate) mod shapes;
