//! On which platforms a screen has code, and on which it has lost it.

use std::collections::BTreeSet;

use foldhash::HashSet;
use itertools::Itertools;

use super::drift::{Drift, Progress};
use super::history::History;
use super::items::Item;
use super::link::{Links, NodeCode};
use super::reading::Kind;
use super::{Index, unseen};
use crate::model::{Node, Platform, Species, Status, Word};

type Platforms = BTreeSet<Platform>;

/// Those of its stack, if it is a screen. An endpoint or a table serves them all.
pub(super) fn of_item(index: &Index, item: &Item) -> Platforms {
    let screen = index.found(item).filter(|it| it.kind == Kind::Screen);
    screen.map(|it| of_stack(index, &it.stack)).unwrap_or_default()
}

fn of_stack(index: &Index, id: &str) -> Platforms {
    let stack = index.reading.stack(id).filter(|it| it.kinds.contains(&Kind::Screen));
    stack.iter().flat_map(|it| &it.platforms).filter_map(|it| Platform::parse(it)).collect()
}

fn with_code(index: &Index, code: &NodeCode) -> Platforms {
    code.named.iter().flat_map(|&it| of_item(index, &index.items.all[it])).collect()
}

/// Those of the stored app that a path lies in.
fn of_path(index: &Index, path: &str) -> Platforms {
    let stacks = index.finders.stacks.iter().filter(|it| !of_stack(index, &it.id).is_empty());
    let apps = stacks.flat_map(|stack| stack.apps.iter().map(move |app| (app, &stack.id)));
    let apps: Vec<_> = apps.filter(|(app, _)| super::lies_in(path, app)).collect();
    let nearest = apps.iter().map(|it| it.0).max_by_key(|it| it.trim_start_matches('.').len());
    apps.iter().filter(|it| Some(it.0) == nearest).flat_map(|it| of_stack(index, it.1)).collect()
}

fn built(node: &Node) -> Platforms {
    let is_built =
        |status| Status::parse(status).is_some_and(|it| Progress::of(it) != Progress::Unbuilt);
    let own = node.platform_statuses().filter(|(_, status)| is_built(status));
    own.filter_map(|(platform, _)| Platform::parse(platform)).collect()
}

/// Whether an item is a screen of platforms that a node lists, and is built on none of.
pub(super) fn is_given_up(node: &Node, index: &Index, item: &Item) -> bool {
    let own = of_item(index, item);
    own.iter().any(|it| node.is_on(it.as_str())) && own.is_disjoint(&built(node))
}

/// Those on which a stored stack finds screens.
fn scanned(index: &Index) -> Platforms {
    index.finders.stacks.iter().flat_map(|it| of_stack(index, &it.id)).collect()
}

/// Whether a node is on an item's platforms, and lacks no screen on any other. That is so for all but views.
pub(super) fn lacks_only(links: &Links, position: usize, item: &Item) -> bool {
    let (node, index) = (links.node(position), links.index);
    let lacking = &(&built(node) & &scanned(index)) - &with_code(index, &links.code[position]);
    let own = of_item(index, item);
    !node.is(Species::View)
        || (lacking.is_subset(&own) && own.iter().all(|it| node.is_on(it.as_str())))
}

/// The platforms that a node lists and has a screen on, although it isn't built there, each with
/// that screen's file. There are none if that is so on all its platforms.
pub(super) fn ahead(links: &Links, position: usize) -> Vec<(Platform, usize)> {
    let (node, mut ahead) = (links.node(position), Vec::<(Platform, usize)>::new());
    for item in
        links.code[position].named.iter().map(|&it| links.item(it)).filter(|it| !it.is_ignored)
    {
        for platform in &of_item(links.index, item) - &built(node) {
            if node.is_on(platform.as_str()) && ahead.iter().all(|it| it.0 != platform) {
                ahead.push((platform, item.places[0].file));
            }
        }
    }
    if node.is_archived() || ahead.len() == node.platforms().count() { Vec::new() } else { ahead }
}

/// Where a view has lost its code on only some of its platforms, one entry for each of them takes
/// the place of its other drift.
pub(super) fn narrow<'a>(
    now: &Links<'a>,
    drift: &mut Vec<Drift<'a>>,
    rerouted: &HashSet<usize>,
    history: &'a History,
) {
    let index = now.index;
    let scanned = scanned(index);
    if scanned.is_empty() || unseen::in_doubt(index).contains(&Species::View) {
        return;
    }
    let failing =
        drift.iter().filter(|it| it.is_loss()).filter_map(|it| Some((it.failing_node()?, it)));
    let failing = failing.into_group_map();
    let mut narrowed = Vec::new();
    for (position, node) in now.graph.nodes().iter().enumerate().filter(|it| it.1.is(Species::View))
    {
        let built = built(node);
        let lacking = &(&built & &scanned) - &with_code(index, &now.code[position]);
        if built.len() < 2
            || lacking.is_empty()
            || rerouted.contains(&position)
            || unseen::has_unread_file(now, position)
        {
            continue;
        }
        let mut lost = as_it_was(node, history);
        lost.retain(|it| lacking.contains(&it.0));
        if lost.is_empty() {
            lost = failing
                .get(&position)
                .into_iter()
                .flatten()
                .flat_map(|it| as_it_seems(now, it, &lacking))
                .collect();
        }
        lost.sort_by_key(|it| it.0);
        lost.dedup_by_key(|it| it.0);
        if lost.len() < built.len() {
            narrowed.extend(lost.into_iter().map(|(platform, name)| (position, platform, name)));
        }
    }
    let nodes: BTreeSet<usize> = narrowed.iter().map(|it| it.0).collect();
    drift.retain(|it| !(it.is_loss() && it.failing_node().is_some_and(|it| nodes.contains(&it))));
    drift.extend(narrowed.into_iter().map(|(node, platform, name)| Drift::PlatformMissing {
        node,
        platform,
        name,
    }));
}

/// The platforms on which a node had a screen, each with that screen's name.
fn as_it_was<'a>(node: &Node, history: &'a History) -> Vec<(Platform, &'a str)> {
    let Some(old) = history.earlier().map(|it| &it.index) else { return Vec::new() };
    let items = NodeCode::of(node, old).named.into_iter().map(|it| &old.items.all[it]);
    items.flat_map(|item| of_item(old, item).into_iter().map(|it| (it, &*item.name))).collect()
}

/// Without an earlier state, a dead link tells the platform by its app, and a name by its form.
fn as_it_seems<'a>(
    now: &Links<'a>,
    drift: &Drift<'a>,
    lacking: &Platforms,
) -> Vec<(Platform, &'a str)> {
    let (platforms, name) = match *drift {
        Drift::Broken { node, entry, .. } => {
            (of_path(now.index, entry), now.lost_names(node).next().unwrap_or(entry))
        }
        Drift::NameMissing { name, .. }
            if name.starts_with('/') && lacking.contains(&Platform::Web) =>
        {
            ([Platform::Web].into(), name)
        }
        Drift::NameMissing { name, .. } => (lacking - &[Platform::Web].into(), name),
        _ => return Vec::new(),
    };
    platforms.intersection(lacking).map(|it| (*it, name)).collect()
}
