//! Each tool's typed arguments, generated from `tools.yaml`.
//!
//! They live down here so that the core takes them as they are, and no argument list is written twice.

use serde::{Deserialize, Serialize};

use super::{Object, words};

include!(concat!(env!("OUT_DIR"), "/generated/args.rs"));
