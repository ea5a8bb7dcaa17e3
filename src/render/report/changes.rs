//! The Changes view: the map against the code, and both against an earlier revision.

use minijinja::{Value, context};

use super::history;
use super::templates::{Templates, shown};
use crate::code::Workspace;
use crate::code::check::check;
use crate::code::lookup::is_linked;
use crate::error::{ErrorKind, Result};
use crate::model::{ProductMap, args};
use crate::projection::diff::diff;

/// What the templates know as `code`: the whole map against the code, or why that is unknown.
pub(super) fn code(map: &ProductMap, workspace: &dyn Workspace) -> Value {
    match check(map, workspace, &args::CheckMap::new()) {
        Ok(check) if is_linked(map.graph()) => context! {
            is_linked => true,
            check => shown(&check),
            drift => check.failure_count(),
        },
        Ok(_) => context! {},
        Err(error) => context! { fault => error.message() },
    }
}

/// What the templates know as `since`: what has changed since the base, if there is one.
pub(super) fn since(
    templates: &Templates,
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
) -> Result<Value> {
    let Some(base) = asked.base.as_deref() else { return Ok(Value::UNDEFINED) };
    let (graph, head) = (map.graph(), asked.revision.as_deref().unwrap_or("HEAD"));
    let diff = match workspace.merge_base(base, head) {
        // A hosted map has no revisions, but the code that it is checked against has.
        Err(error) if is_linked(graph) && error.kind() == ErrorKind::Unsupported => None,
        commit => Some(diff(&workspace.map_at(&commit?)?, map)),
    };
    let question = args::CheckMap { base: asked.base.clone(), ..args::CheckMap::new() };
    let check = is_linked(graph).then(|| check(map, workspace, &question)).transpose()?;
    let mut events = history::lines(templates, graph, diff.as_ref().map_or(&[], |it| &it.events))?;
    events.reverse();
    Ok(context! { base, diff => shown(&diff), check => shown(&check), events })
}
