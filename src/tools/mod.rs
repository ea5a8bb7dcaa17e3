//! The tools. A call travels one way: look up, admit, typed arguments, handler, page, reply.

mod admission;
mod arguments;
mod bookmarks;
mod cap;
mod client;
mod dispatch;
mod handlers;
mod hook_client;
pub(crate) mod hosts;
mod paging;
mod registry;
pub(crate) mod shape;
mod slips;
mod tool;

pub(crate) use admission::{Call, Settings};
pub(crate) use bookmarks::Bookmarks;
pub(crate) use client::{Client, Reads};
pub(crate) use dispatch::{Caller, Toolbox};
pub(crate) use hook_client::HookClient;
pub(crate) use registry::{INSTRUCTIONS, SHORT_INSTRUCTIONS, TOOLS};
pub(crate) use tool::Tool;

#[cfg(feature = "hosted")]
pub(crate) use crate::store::hosted::link::{Linked, link};
