//! The tools. A call travels one way: look up, admit, typed arguments, handler, page, reply.

mod admission;
mod arguments;
mod bookmarks;
mod cap;
mod client;
mod dispatch;
mod handlers;
pub mod hosts;
mod impatient;
mod paging;
mod registry;
pub mod shape;
mod slips;
mod tool;

pub use admission::{Call, Settings};
pub use client::{Client, Reads};
pub use registry::{INSTRUCTIONS, SHORT_INSTRUCTIONS, TOOLS};
pub use tool::Tool;

pub use crate::mutation::Receipt;
