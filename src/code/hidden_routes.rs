//! A route whose path is only known when the app runs may be one that a node seems to have lost.

use foldhash::HashSet;

use super::drift::Drift;
use super::history::History;
use super::link::{Links, NodeCode};
use super::paths::ANY_METHOD;
use super::{Index, names};
use crate::model::Species;

/// A node, with one of its names that is not found and may still be there.
pub(super) type Hidden<'a> = (usize, &'a str);

/// Takes the losses that such a route may hide out of the drift, and gives them.
pub(super) fn take<'a>(
    now: &Links<'a>,
    drift: &mut Vec<Drift<'a>>,
    history: &History,
) -> Vec<Hidden<'a>> {
    let mut hidden = Vec::new();
    drift.retain(|drift| match *drift {
        Drift::NameMissing { node, name }
        | Drift::ItemMissing { node, name }
        | Drift::PlatformMissing { node, name, .. }
            if may_be_hidden(now, node, name, history) =>
        {
            hidden.push((node, name));
            false
        }
        _ => true,
    });
    hidden
}

/// Such a route has to lie in the node's files, or in one that declared the lost route. One that was
/// there while the name was still found doesn't count, or it would hide every removal in its file.
fn may_be_hidden(now: &Links, position: usize, name: &str, history: &History) -> bool {
    let (node, index) = (now.node(position), now.index);
    let Some(species @ (Species::View | Species::ApiEndpoint)) = node.species() else {
        return false;
    };
    if index.reading.unknown_routes.is_empty() {
        return false;
    }
    let count = |index: &Index, paths: &HashSet<&str>| {
        index.reading.unknown_routes.iter().filter(|it| paths.contains(it.as_str())).count()
    };
    let mut paths: HashSet<&str> = now.code[position].files().map(|it| index.path(it)).collect();
    let key = Some(names::key(species, name));
    if let Some(old) = history.earlier().map(|it| &it.index)
        && let Some(item) =
            NodeCode::of(node, old).named.into_iter().find(|&it| old.items.all[it].key == key)
    {
        paths.extend(old.items.all[item].places.iter().map(|it| old.path(it.file)));
        let routings = old.reading.routings.iter().filter(|it| old.items.of_reading[it.1] == item);
        paths.extend(routings.map(|(hop, _)| hop.path.as_str()));
        return count(index, &paths) > count(old, &paths);
    }
    count(index, &paths) > 0
}

/// Whether the endpoint of this name would serve a request, which is a method and a path.
pub(super) fn would_serve(name: &str, request: &str) -> bool {
    let (Some((own, route)), Some((method, path))) =
        (name.split_once(' '), request.split_once(' '))
    else {
        return false;
    };
    let fits = |(own, given): (&str, &str)| own == given || own.contains('{');
    (own == method || own == ANY_METHOD)
        && route.split('/').count() == path.split('/').count()
        && route.split('/').zip(path.split('/')).all(fits)
}
