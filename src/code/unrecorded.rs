//! The commits that changed nodes' code since the last release, and that its successor's notes would miss.

use foldhash::HashSet;
use indexmap::IndexMap;
use itertools::Itertools;

use super::commits::{Commit, MOST_COMMITS};
use super::link::Links;
use super::touched::NodesByLine;
use super::{Finders, Workspace, lookup};
use crate::error::{Result, shortened};
use crate::model::args::RecordShipment;
use crate::model::results::{CommitLine, Unrecorded};
use crate::model::{EdgeType, Event, Platform, ProductMap, Species, Word};
use crate::projection::releases::Releases;

const MOST_NODES: usize = 20;
const MOST_NAMED_COMMITS: usize = 10;
const SUBJECT: usize = 200;
const SHORT_ID: usize = 10;

#[derive(Default)]
pub(crate) struct Work {
    /// In the order of their first commits.
    pub groups: Vec<Unrecorded>,
    /// Why some may be missing.
    pub note: Option<String>,
}

/// Code or git that can't be read must not keep anybody from the release notes.
pub(crate) fn of(map: &ProductMap, workspace: &dyn Workspace, platform: Option<Platform>) -> Work {
    find(map, workspace, platform).unwrap_or_else(|error| Work {
        groups: Vec::new(),
        note: Some(format!("It is unknown whether any commits are unrecorded. {error}")),
    })
}

fn find(map: &ProductMap, workspace: &dyn Workspace, platform: Option<Platform>) -> Result<Work> {
    let (graph, releases) = (map.graph(), Releases::of(map));
    let release = releases.last_stable(platform.map(Platform::as_str));
    // Before the first release, the map's own start stands for one.
    let start = release.or(map.journal().ordered().first());
    let Some(start) = start.filter(|_| lookup::is_linked(graph) && workspace.has_history()) else {
        return Ok(Work::default());
    };
    let index = workspace.index(Finders::of(graph))?;
    let links = Links::new(graph, &index);
    let by_line = NodesByLine::new(&links);
    let own = links.code.iter().flat_map(|code| code.places(&index)).map(|it| index.path(it.file));
    let mapped: HashSet<&str> =
        own.chain(index.reading.reach.paths.iter().map(String::as_str)).collect();
    let log = workspace.commits_after(start, &|path| mapped.contains(path))?;

    let recorded = recorded(map, &releases, release);
    let is_due = |&(node, _): &(usize, bool)| {
        let node = &graph.nodes()[node];
        !node.is_archived() && platform.is_none_or(|it| node.is_on(it.as_str()))
    };
    let mut groups: IndexMap<(Vec<usize>, bool), Vec<&Commit>> = IndexMap::new();
    for commit in log.commits.iter().rev() {
        let edits = commit.lines.iter().filter(|(_, lines)| !lines.is_empty());
        let touched = edits.flat_map(|(path, lines)| by_line.at(path, lines));
        let mut touched = touched.filter(is_due).sorted_unstable().dedup().collect_vec();
        // A commit that changed a node's own code is about that node, whatever else it reaches.
        let is_indirect = touched.iter().all(|(_, is_indirect)| *is_indirect);
        touched.retain(|it| it.1 == is_indirect);
        let nodes = touched.into_iter().map(|(node, _)| node);
        let nodes = nodes.filter(|node| !recorded.contains(node)).collect_vec();
        if !nodes.is_empty() {
            groups.entry((nodes, is_indirect)).or_default().push(commit);
        }
    }

    let group = |((nodes, indirect), commits): ((Vec<usize>, bool), Vec<&Commit>)| {
        let mut named = nodes.iter().map(|&node| &graph.nodes()[node]).collect_vec();
        named.sort_by_key(|node| node.species());
        let node_ids = named.iter().take(MOST_NODES).map(|it| it.id().to_owned()).collect_vec();
        let mut titles =
            commits.iter().map(|it| title(&it.subject)).filter(|it| !it.is_empty()).unique();
        let title = titles.next().unwrap_or_else(|| format!("Changes to {}", named[0].title()));
        let shipment = RecordShipment {
            summary: titles
                .take(MOST_NAMED_COMMITS - 1)
                .reduce(|all, next| format!("{all}; {next}")),
            node_ids: Some(node_ids.clone()),
            ..RecordShipment::new(title)
        };
        Unrecorded {
            node_ids,
            node_count: nodes.len(),
            indirect,
            commits: commits.iter().take(MOST_NAMED_COMMITS).map(|it| line(it)).collect(),
            commit_count: commits.len(),
            fix: shipment.into(),
        }
    };
    let note = if log.is_cut {
        Some(format!("Only the newest {MOST_COMMITS} commits were searched for unrecorded work."))
    } else if log.is_shallow {
        Some("This clone is shallow, so it may lack commits with unrecorded work.".to_owned())
    } else {
        None
    };
    Ok(Work { groups: groups.into_iter().map(group).collect(), note })
}

/// The nodes that a shipment has named since the release. A flow stands for its steps, and an
/// acceptance for what it covers.
fn recorded(map: &ProductMap, releases: &Releases, release: Option<&Event>) -> HashSet<usize> {
    let graph = map.graph();
    let shipments = releases.shipments.values().filter(|it| {
        let first = it.position.map(|at| &map.journal().ordered()[at]);
        first.is_some_and(|first| {
            it.version.is_none() || Some(first.order()) > release.map(Event::order)
        })
    });
    let named = shipments
        .flat_map(|it| it.event.node_ids().filter_map(|id| releases.lineage().node(id, &it.event)));
    let mut pending = named.filter_map(|node| graph.position(node.id())).collect_vec();
    let mut recorded = HashSet::default();
    while let Some(node) = pending.pop() {
        if recorded.insert(node) {
            pending.extend(graph.targets(node, EdgeType::Covers));
            if graph.nodes()[node].is(Species::Flow) {
                pending.extend(graph.targets(node, EdgeType::Composes));
            }
        }
    }
    recorded
}

fn line(commit: &Commit) -> CommitLine {
    CommitLine {
        id: commit.id.chars().take(SHORT_ID).collect(),
        subject: shortened(&commit.subject, SUBJECT),
    }
}

/// A subject without what only its authors care for: `feat(cart): add gifts (#12)` is "Add gifts".
fn title(subject: &str) -> String {
    let mut rest = subject.trim();
    if let Some((prefix, after)) = rest.split_once(": ") {
        let kind = prefix.split(['(', '!']).next().unwrap_or_default().to_lowercase();
        if "build chore ci docs feat feature fix perf refactor style test"
            .split(' ')
            .contains(&&*kind)
        {
            rest = after.trim_start();
        }
    }
    while let Some((before, number)) = rest.strip_suffix(')').and_then(|it| it.rsplit_once(" (#"))
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        rest = before;
    }
    let mut letters = rest.chars();
    // A name such as `iOS` keeps its spelling.
    let is_plain = rest.split(' ').next().is_some_and(|word| word.chars().all(char::is_lowercase));
    let first = if is_plain { letters.next() } else { None };
    shortened(
        &first.into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>(),
        SUBJECT,
    )
}
