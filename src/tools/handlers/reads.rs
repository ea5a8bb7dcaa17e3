//! The graph tools that read.

use serde_json::json;

use crate::code::proof::Proof;
use crate::code::{Workspace, limits, lookup, unrecorded};
use crate::error::Result;
use crate::model::words::{
    GetChangelogFormat, GetMapFormat, GetNodeFormat, HealthKey, TraceNodeFormat,
};
use crate::model::{Graph, ProductMap, Species, args, results};
pub(crate) use crate::projection::history::{get_backlog, get_history};
use crate::projection::next::{Urgent, next};
use crate::projection::{changelog, detail, health, listing, maps, overview, trace};
use crate::quality::{Quality, findings};
use crate::render::{self, mermaid};
use crate::validate::validate;

pub(crate) fn get_overview(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    args: args::GetOverview,
) -> Result<results::GetOverview> {
    let (proof, proof_note) = Proof::with_note(map.graph(), workspace, args.results.as_deref())?;
    let mut overview = overview::overview(map, args.product.as_deref(), &|at| proof.states(at))?;
    overview.quality = findings::open_by_lane(quality);
    overview.note = joined([findings::unknown_note(quality), proof_note]);
    let urgent = Urgent {
        findings: findings::urgent(quality),
        failed: proof.failed(),
        results: args.results,
    };
    overview::add_next(&mut overview, next(map, args.product.as_deref(), urgent)?);
    Ok(overview)
}

fn joined(notes: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    notes.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}

pub(crate) fn list_nodes<'a>(
    graph: &'a Graph,
    workspace: &dyn Workspace,
    args: args::ListNodes,
) -> Result<results::ListNodes<'a>> {
    let paths = args.paths.as_deref().filter(|paths| !paths.is_empty());
    let mut with_code = paths.map(|paths| lookup::nodes_of(graph, workspace, paths)).transpose()?;
    if args.health == Some(HealthKey::Untested) {
        let proof = Proof::of(graph, workspace, &[])?;
        let nodes = with_code.get_or_insert_with(|| (0..graph.nodes().len()).collect());
        nodes.retain(|node| proof.is_untested(*node, args.platform));
    }
    let mut listing = listing::list(graph, &args, with_code.as_ref())?;
    if paths.is_some() && !lookup::is_linked(graph) {
        listing.note = Some(lookup::NOT_LINKED.to_owned());
    } else if matches!(args.health, Some(HealthKey::UnusedEndpoint | HealthKey::UnusedTable)) {
        listing.note = Some(health::unused_note(graph));
    }
    Ok(listing)
}

pub(crate) fn get_node<'a>(
    map: &'a ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    args: args::GetNode,
) -> Result<results::GetNode<'a>> {
    let (graph, position) = (map.graph(), map.graph().find(&args.node_id)?);
    if args.format == GetNodeFormat::Mermaid {
        let (mermaid, node_count, edge_count) = keys_of(mermaid::of_node(graph, position)?);
        return Ok(results::GetNode { mermaid, node_count, edge_count, ..Default::default() });
    }
    let mut detail =
        detail::detail(map, position, lookup::code_of(graph, workspace, position, args.evidence));
    detail.open_findings =
        findings::open_about(quality, graph, &graph.nodes()[position]).map(Into::into);
    let mut proof_note = None;
    let is_acceptance = graph.nodes()[position].is(Species::Acceptance);
    if is_acceptance || detail.covered_by.as_ref().is_some_and(|it| !it.is_empty()) {
        let proof;
        (proof, proof_note) = Proof::with_note(graph, workspace, args.results.as_deref())?;
        if proof.is_known && is_acceptance {
            (detail.proof, detail.tests) =
                (Some(proof.states(position)), Some(proof.tests(position).into()));
        } else if proof.is_known {
            let proved = |it: results::Summary| results::Summary {
                proof: graph.position(&it.id).map(|at| proof.states(at)),
                ..it
            };
            detail.covered_by = detail.covered_by.map(|all| all.iter().map(proved).collect());
        }
    }
    detail.note = joined([detail.note.take(), findings::unknown_note(quality), proof_note]);
    Ok(detail)
}

pub(crate) fn trace_node<'a>(
    graph: &'a Graph,
    workspace: &dyn Workspace,
    args: args::TraceNode,
) -> Result<results::TraceNode<'a>> {
    let mut trace = trace::trace(graph, &args)?;
    trace.note = limits::of_trace(graph, workspace, &args, &trace::reached(graph, &args)?);
    if args.format == TraceNodeFormat::List {
        return Ok(trace);
    }
    let (mermaid, node_count, edge_count) =
        keys_of(mermaid::flowchart(&trace::subgraph(graph, &args)?)?);
    let navigation_count = trace.navigation_count;
    Ok(results::TraceNode {
        mermaid,
        node_count,
        edge_count,
        navigation_count,
        note: trace.note,
        ..Default::default()
    })
}

/// The keys that a result has only in the format `mermaid`.
fn keys_of(chart: mermaid::Flowchart) -> (Option<String>, Option<usize>, Option<usize>) {
    (Some(chart.mermaid), Some(chart.node_count), Some(chart.edge_count))
}

pub(crate) fn get_changelog<'a>(
    map: &'a ProductMap,
    workspace: &dyn Workspace,
    args: args::GetChangelog,
) -> Result<results::GetChangelog<'a>> {
    let mut changelog = match args.format {
        GetChangelogFormat::List => changelog::changelog(map, &args)?,
        GetChangelogFormat::Markdown => {
            let notes = render::release_notes::markdown(&changelog::select(map, &args)?);
            results::GetChangelog { markdown: Some(notes), ..Default::default() }
        }
    };
    if args.unreleased {
        let work = unrecorded::of(map, workspace, args.platform);
        changelog.note = work.note;
        if !work.groups.is_empty() {
            changelog.unrecorded = Some(work.groups.into());
        }
    }
    Ok(changelog)
}

pub(crate) fn list_maps(graph: &Graph) -> Result<results::ListMaps<'_>> {
    Ok(results::ListMaps { maps: maps::sizes(graph).into(), note: None })
}

pub(crate) fn get_map(graph: &Graph, args: args::GetMap) -> Result<results::GetMap<'_>> {
    let (definition, selected) = maps::select(graph, &args.map_id)?;
    let definition = Some(json!(definition));
    Ok(match args.format {
        GetMapFormat::Full => results::GetMap { definition, ..maps::whole(selected) },
        GetMapFormat::Summary => results::GetMap { definition, ..maps::in_brief(graph, selected) },
        GetMapFormat::Mermaid => {
            let (mermaid, node_count, edge_count) = keys_of(mermaid::flowchart(&selected)?);
            results::GetMap { mermaid, node_count, edge_count, ..Default::default() }
        }
    })
}

pub(crate) fn validate_bundle(map: &ProductMap) -> Result<results::ValidateBundle<'static>> {
    let verdict = validate(map);
    Ok(results::ValidateBundle {
        valid: verdict.valid,
        errors: verdict.errors.into(),
        warnings: verdict.warnings.into(),
        sidecar_findings: verdict.sidecar_findings.into(),
        archive_findings: verdict.archive_findings.into(),
        note: None,
    })
}
