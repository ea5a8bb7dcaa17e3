//! Read and maintain an Arkaik product map from Rust, through the same file handling, event
//! derivation and validator as the `arkaik-mcp` server.
//!
//! | To | Use |
//! |---|---|
//! | load a map | [`Repository::load`], or [`ProductMap::from_json`] |
//! | validate it | [`ProductMap::validate`] |
//! | change it under your own actor | [`Repository::plan`], [`Plan::apply`], [`Repository::save`] |
//! | score an audit, or open and close findings | the same, with the `kritik_*` tools |
//! | ask a question, or grade an audit | [`Repository::call`] |
//! | tell why a call was refused | [`Error::kind`], [`Error::findings`] |
//!
//! A program that only uses this library can set `default-features = false`, which leaves out the
//! command line and the hosted client with its TLS.
//!
//! A change is a tool's name and its JSON arguments, as the tool reference lists them. They are
//! checked by the tool's own schema, so the library and the server can't drift apart.
//!
//! ```
//! use arkaik_mcp::Repository;
//! use serde_json::json;
//!
//! # let folder = tempfile::tempdir()?;
//! # for file in ["bundle.json", "journal.jsonl"] {
//! #     std::fs::copy(format!("fixtures/example/docs/arkaik/{file}"), folder.path().join(file))?;
//! # }
//! # let bundle = folder.path().join("bundle.json");
//! let mut repository = Repository::open(bundle);
//! let map = repository.load()?;
//! assert_eq!(map.node("V-wallet").unwrap()["status"], "development");
//!
//! let mut plan = repository.plan("release-bot")?;
//! plan.apply("update_node", json!({"node_id": "V-wallet", "patch": {"status": "live"}}))?;
//! assert!(plan.preview().validate().is_valid());
//!
//! let events = repository.save(plan)?;
//! assert_eq!(events[0]["type"], "node.status_changed");
//! assert_eq!(events[0]["actor"], "release-bot");
//! assert_eq!(repository.load()?.node("V-wallet").unwrap()["status"], "live");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without its features, some of what only the program calls is still compiled, and is unused.
#![cfg_attr(
    not(all(feature = "cli", feature = "hosted", feature = "reader")),
    allow(dead_code, unused_imports)
)]

// The program in `main.rs` uses the `pub` items of these modules. They are no part of the API.
#[doc(hidden)]
pub mod checkout;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod file;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod merge;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tools;

mod code;
mod finding;
mod library;
mod mutation;
mod projection;
mod quality;
mod validate;

#[doc(inline)]
pub use error::{Error, ErrorKind, Result};
pub use finding::Finding;
pub use library::{Plan, Repository};
#[doc(inline)]
pub use model::ProductMap;
pub use validate::Verdict;
