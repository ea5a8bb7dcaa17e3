//! The tools that lay the map against the repository: its code, and its earlier revisions.

use crate::code::{Workspace, check, scan};
use crate::error::{Result, refuse};
use crate::model::words::DiffMapFormat;
use crate::model::{Graph, ProductMap, args, results};
use crate::projection::diff::{Triple, diff};
use crate::render::{self, markdown::counted};
use crate::validate::{require_shape, validate};

pub(crate) fn check_map(
    map: &ProductMap,
    workspace: &dyn Workspace,
    args: args::CheckMap,
) -> Result<results::CheckMap<'static>> {
    require_shape(map.graph())?;
    let mut check = check::check(map.graph(), workspace, args.base.as_deref())?;
    let verdict = validate(map);
    if !verdict.is_valid() {
        let errors = counted(verdict.errors().len() + verdict.unreadable_lines().count(), "error");
        check.fault = Some(format!(
            "The map is invalid, with {errors}. `arkaik-mcp validate` and validate_bundle list them."
        ));
        (check.in_step, check.valid) = (false, false);
    }
    Ok(check)
}

pub(crate) fn scan_code(
    graph: &Graph,
    workspace: &dyn Workspace,
) -> Result<results::ScanCode<'static>> {
    scan::scan(graph, workspace)
}

pub(crate) fn diff_map(
    map: &ProductMap,
    workspace: &dyn Workspace,
    args: args::DiffMap,
) -> Result<results::DiffMap<'static>> {
    let [from, to] = compared(map, workspace, &args.from, args.to.as_deref())?;
    let diff = diff(&from, &to);
    let edges = |triples: Vec<Triple>| Some(triples.into_iter().map(Vec::from).collect());
    Ok(match args.format {
        DiffMapFormat::Markdown => {
            let markdown = Some(render::diff::markdown(&diff, from.graph(), to.graph()));
            results::DiffMap { markdown, ..results::DiffMap::default() }
        }
        DiffMapFormat::List => results::DiffMap {
            added: Some(diff.added.into()),
            removed: Some(diff.removed.into()),
            changed: Some(diff.changed.into()),
            edges_added: edges(diff.edges_added),
            edges_removed: edges(diff.edges_removed),
            project: Some(diff.project.into()),
            events: Some(diff.events.into()),
            ..results::DiffMap::default()
        },
    })
}

pub(crate) fn describe_diff(
    map: &ProductMap,
    workspace: &dyn Workspace,
    args: args::DescribeDiff,
) -> Result<results::DescribeDiff> {
    let [from, to] = compared(map, workspace, &args.from, args.to.as_deref())?;
    let diff = diff(&from, &to);
    let lines = render::diff::lines(&diff, from.graph(), to.graph());
    Ok(results::DescribeDiff { lines, summary: render::diff::summary(&diff), note: None })
}

/// The earlier map and the later one. A range reads as for `git diff`, where an end that is left out is `HEAD`.
fn compared(
    today: &ProductMap,
    workspace: &dyn Workspace,
    from: &str,
    to: Option<&str>,
) -> Result<[ProductMap; 2]> {
    let maps = match (from.split_once(".."), to) {
        (None, None) => [workspace.map_at(from)?, today.clone()],
        (None, Some(to)) => [workspace.map_at(from)?, workspace.map_at(to)?],
        (Some(_), Some(_)) => {
            refuse!(
                InvalidArguments,
                "A range names both revisions already. Leave the second one out."
            )
        }
        (Some((start, rest)), None) => {
            let [start, end] = [start, rest.strip_prefix('.').unwrap_or(rest)]
                .map(|it| if it.is_empty() { "HEAD" } else { it });
            let start =
                if rest.starts_with('.') { &workspace.merge_base(start, end)? } else { start };
            [workspace.map_at(start)?, workspace.map_at(end)?]
        }
    };
    maps.iter().try_for_each(|map| require_shape(map.graph()))?;
    Ok(maps)
}
