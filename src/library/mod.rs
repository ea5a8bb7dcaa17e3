//! The public API. It can never be taken back, so it shows entities as plain JSON and nothing of
//! how they are held.

mod plan;
mod product_map;
mod repository;

pub use plan::Plan;
pub use repository::Repository;
