//! The tools that lay the map against the repository: its code, and its earlier revisions.

use crate::code::{Workspace, check, lookup, proof, scan};
use crate::error::{Result, refuse};
use crate::model::words::DiffMapFormat;
use crate::model::{EdgeType, Graph, Node, ProductMap, Species, Status, args, results};
use crate::projection::diff::{Triple, diff};
use crate::projection::next::{Urgent, next};
use crate::quality::{Quality, findings};
use crate::render::{self, markdown::counted};
use crate::validate::{require_shape, validate};

pub(crate) fn check_map(
    map: &ProductMap,
    workspace: &dyn Workspace,
    args: args::CheckMap,
) -> Result<results::CheckMap<'static>> {
    require_shape(map.graph())?;
    let mut check = check::check(map, workspace, &args)?;
    proof::unproven::add_to(&mut check, map.graph(), workspace, &args)?;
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
    let suggested_tests = proof::suggestions::suggestions(graph, workspace)?;
    Ok(results::ScanCode { suggested_tests, ..scan::scan(graph, workspace)? })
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
            wiring: Some(render::wiring::sentences(&diff, from.graph(), to.graph())),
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
    let wiring = render::wiring::sentences(&diff, from.graph(), to.graph());
    Ok(results::DescribeDiff { wiring, lines, summary: render::diff::summary(&diff), note: None })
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

pub(crate) fn get_briefing(map: &ProductMap, quality: &Quality) -> Result<results::GetBriefing> {
    let (graph, verdict) = (map.graph(), validate(map));
    let text = |key| graph.project().text(key).unwrap_or_default().trim().to_owned();
    let mut briefing = results::GetBriefing {
        title: text("title"),
        description: text("description"),
        node_count: graph.nodes().len(),
        linked: lookup::is_linked(graph),
        has_stacks: !graph.project().code_stacks().is_empty(),
        ..results::GetBriefing::default()
    };
    let urgent = Urgent { findings: findings::urgent(quality), ..Urgent::default() };
    briefing.next = next(map, None, urgent)?;
    for node in graph.nodes() {
        if matches!(node.status(), Some(Status::Development | Status::Releasing)) {
            briefing.under_way.extend([title(node)]);
        }
        if let Some(cause) = node.blocked_by()
            && node.status() != Some(Status::Archived)
        {
            briefing.blocked.insert(node.id().to_owned(), cause.to_owned());
        }
    }
    briefing.errors.extend(verdict.errors().iter().map(|error| error.message().to_owned()));
    briefing.errors.extend(verdict.unreadable_lines().map(|line| line.message.clone()));
    let bad_rules = verdict.warnings().iter().filter(|it| it.rule() == "code-rule-pattern");
    briefing.rule_faults.extend(bad_rules.map(|warning| warning.message().to_owned()));
    Ok(briefing)
}

pub(crate) fn get_file_nodes(
    graph: &Graph,
    workspace: &dyn Workspace,
    args: args::GetFileNodes,
) -> Result<results::GetFileNodes> {
    let (nodes, users) = lookup::nodes_of_file(graph, workspace, &workspace.inside(&args.path)?)?;
    let covering = nodes.iter().flat_map(|&node| graph.sources(node, EdgeType::Covers));
    let users =
        |species| users.iter().map(|&it| &graph.nodes()[it]).filter(move |it| it.is(species));
    Ok(results::GetFileNodes {
        screens: users(Species::View).map(title).collect(),
        endpoints: users(Species::ApiEndpoint).map(title).collect(),
        nodes: nodes.iter().map(|&node| title(&graph.nodes()[node])).collect(),
        acceptances: covering.map(|node| graph.nodes()[node].id().to_owned()).collect(),
        note: None,
    })
}

fn title(node: &Node) -> (String, String) {
    (node.id().to_owned(), node.title().to_owned())
}
