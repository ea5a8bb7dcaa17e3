//! The dispatch table, the validators and the catalog, generated from `tools.yaml`.

// One template serves every tool, whether or not it has arguments or lists, or edits all it is handed.
#![allow(unused_variables, unused_mut, clippy::unnecessary_mut_passed)]

use serde_json::json;

use super::client::{Reads, Writes};
use super::handlers;
use super::paging::{Answer, List};
use super::shape::{Field, Kind, Shape};
use super::tool::{Reader, Tool, Writer, typed};
use crate::model::{Word, args, results, words};
use crate::store::Parts;

include!(concat!(env!("OUT_DIR"), "/generated/registry.rs"));
