//! The Changes view: the map against the code, and both against an earlier revision.

use minijinja::{Value, context};

use super::history;
use super::templates::{Templates, shown};
use crate::code::Workspace;
use crate::code::check::check;
use crate::code::lookup::is_linked;
use crate::error::{ErrorKind, Result};
use crate::model::{Graph, ProductMap, args};
use crate::projection::diff::diff;

/// What the templates know as `code`: the whole map against the code, or why that is unknown.
pub(super) fn code(graph: &Graph, workspace: &dyn Workspace) -> Value {
    match check(graph, workspace, None) {
        Ok(check) if is_linked(graph) => context! {
            is_linked => true,
            check => shown(&check),
            // These are the three lists that fail a check.
            drift => check.unmapped.len() + check.broken.len() + check.missing.len(),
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
    let check = is_linked(graph).then(|| check(graph, workspace, Some(base))).transpose()?;
    let mut events = history::lines(templates, graph, diff.as_ref().map_or(&[], |it| &it.events))?;
    events.reverse();
    Ok(context! { base, diff => shown(&diff), check => shown(&check), events })
}
