//! The map against the code, as `check_map` finds it.

use minijinja::{Value, context};

use super::templates::shown;
use crate::code::Workspace;
use crate::code::check::check;
use crate::code::lookup::is_linked;
use crate::code::proof::unproven;
use crate::error::Result;
use crate::model::{ProductMap, args};

/// What the templates know as `code`: the whole map against the code, or why that is unknown.
pub(super) fn whole(
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
) -> Value {
    checked(map, workspace, asked, None)
        .unwrap_or_else(|error| context! { fault => error.message() })
}

/// What they know as `since`: the same for what has changed since the base.
pub(super) fn since(
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
) -> Result<Value> {
    match &asked.base {
        Some(base) => checked(map, workspace, asked, Some(base)),
        None => Ok(context! {}),
    }
}

fn checked(
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
    base: Option<&str>,
) -> Result<Value> {
    let asked = args::CheckMap {
        base: base.map(str::to_owned),
        results: asked.results.clone(),
        unconfirmed: base.is_none(),
        ..args::CheckMap::new()
    };
    let mut check = check(map, workspace, &asked)?;
    unproven::add_to(&mut check, map.graph(), workspace, &asked)?;
    if !is_linked(map.graph()) && check.in_step {
        return Ok(context! { warnings => check.proof_warnings });
    }
    let failures = check.failure_count();
    Ok(context! { check => shown(&check), failures, warnings => check.proof_warnings })
}
