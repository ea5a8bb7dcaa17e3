//! One function for each entry of `tools.yaml`, under the tool's name. The logic is in the core.

mod batch;
mod code;
mod kritik;
mod reads;
mod upkeep;
mod views;
mod writes;

pub(super) use batch::*;
pub(super) use code::*;
pub(super) use kritik::*;
pub(super) use reads::*;
pub(super) use upkeep::*;
pub(super) use views::*;
pub(super) use writes::*;
