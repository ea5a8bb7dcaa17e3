//! One function for each entry of `tools.yaml`, under the tool's name. The logic is in the core.

mod brief;
mod code;
mod mend;
mod reads;
mod staging;
mod sync;
mod upkeep;
mod views;
mod writes;

pub(super) use brief::get_brief;
pub(super) use code::*;
pub(super) use mend::mend_map;
pub(super) use reads::*;
pub(super) use sync::*;
pub(super) use upkeep::*;
pub(super) use views::*;
pub(super) use writes::*;

// These take and return just what their entries declare.
pub(super) use crate::quality::{
    criteria::*, findings::kritik_findings, issue::*, matrix::*, profile::*, regressions::*,
    score::*, signals::*, transitions::*, trend::*,
};
