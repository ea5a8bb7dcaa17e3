//! The graph tools that read.

use crate::code::{Workspace, lookup};
use crate::error::Result;
use crate::model::words::{GetChangelogFormat, GetMapFormat, GetNodeFormat, TraceNodeFormat};
use crate::model::{Graph, ProductMap, args, results};
use crate::projection::{backlog, changelog, detail, history, listing, maps, overview, trace};
use crate::quality::{Quality, findings};
use crate::render::{self, mermaid, playlist};
use crate::validate::{Verdict, validate};

pub(crate) fn get_overview(
    map: &ProductMap,
    quality: &Quality,
    args: args::GetOverview,
) -> Result<overview::Overview> {
    let overview = overview::overview(map, args.product.as_deref())?;
    Ok(overview::Overview { quality: findings::open_by_lane(quality), ..overview })
}

pub(crate) fn list_nodes<'a>(
    graph: &'a Graph,
    workspace: &dyn Workspace,
    args: args::ListNodes,
) -> Result<listing::Listing<'a>> {
    let paths = args.paths.as_deref().filter(|paths| !paths.is_empty());
    let with_code = paths.map(|paths| lookup::nodes_of(graph, workspace, paths)).transpose()?;
    let mut listing = listing::list(graph, &args, with_code.as_ref())?;
    if paths.is_some() && !lookup::is_linked(graph) {
        listing.note =
            Some("No node is linked to code yet, so no path has any. Start with scan_code.");
    }
    Ok(listing)
}

pub(crate) fn get_node<'a>(
    map: &'a ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    args: args::GetNode,
) -> Result<detail::Reply<'a>> {
    let (graph, position) = (map.graph(), map.graph().find(&args.node_id)?);
    if args.format == GetNodeFormat::Mermaid {
        return Ok(playlist::or_neighbours(graph, position)?.into());
    }
    let mut detail = detail::detail(map, position, lookup::code_of(graph, workspace, position));
    detail.open_findings = findings::open_about(quality, graph, detail.node);
    Ok(detail.into())
}

pub(crate) fn trace_node(graph: &Graph, args: args::TraceNode) -> Result<trace::Trace<'_>> {
    let mut trace = trace::trace(graph, &args)?;
    if args.format == TraceNodeFormat::Mermaid {
        let flowchart = Some(mermaid::flowchart(&trace::subgraph(graph, &args)?)?);
        trace = trace::Trace {
            navigation_count: trace.navigation_count,
            flowchart,
            ..Default::default()
        };
    }
    Ok(trace)
}

pub(crate) fn get_history(
    map: &ProductMap,
    args: args::GetHistory,
) -> Result<results::GetHistory<'_>> {
    history::history(map, &args)
}

pub(crate) fn get_changelog(
    map: &ProductMap,
    args: args::GetChangelog,
) -> Result<results::GetChangelog<'_>> {
    match args.format {
        GetChangelogFormat::List => changelog::changelog(map, &args),
        GetChangelogFormat::Markdown => {
            let notes = render::release_notes::markdown(&changelog::select(map, &args)?);
            Ok(results::GetChangelog { markdown: Some(notes), ..Default::default() })
        }
    }
}

pub(crate) fn get_backlog(
    map: &ProductMap,
    args: args::GetBacklog,
) -> Result<results::GetBacklog<'_>> {
    Ok(backlog::backlog(map, &args))
}

pub(crate) fn list_maps(graph: &Graph) -> Result<maps::Catalog<'_>> {
    Ok(maps::catalog(graph))
}

pub(crate) fn get_map(graph: &Graph, args: args::GetMap) -> Result<maps::MapContents<'_>> {
    match args.format {
        GetMapFormat::Full => maps::contents(graph, &args.map_id, true),
        GetMapFormat::Summary => maps::contents(graph, &args.map_id, false),
        GetMapFormat::Mermaid => {
            Ok(mermaid::flowchart(&maps::select(graph, &args.map_id)?.1)?.into())
        }
    }
}

pub(crate) fn validate_bundle(map: &ProductMap) -> Result<Verdict> {
    Ok(validate(map))
}
