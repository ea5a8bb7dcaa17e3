//! From the rules that the scan of version 0.2 stored to the stacks. Those rules knew a route without
//! its prefix and a screen by its file, so their items are matched to the stacks' by place.

use foldhash::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;

use super::items::{Item, Origin};
use super::link::Links;
use super::remedy::{fixes, own_file, titles};
use super::{Index, names};
use crate::model::Species;
use crate::model::args::{Fix, UpdateNode, UpdateNodePatch};
use crate::model::code_link::{CodeRule, CodeStack};

/// A rule with any other id is a team's own, and is left alone.
const OLD_RULES: &str = "axum-routes compose-screens django-models django-rest-actions django-urls \
    drizzle-tables expo-router-screens express-routes fastapi-routes flask-routes jpa-entities \
    next-api-routes next-app-pages next-pages next-route-handlers nuxt-pages nuxt-server-routes \
    openapi-json openapi-yaml prisma-models rails-actions rails-tables react-router-config \
    react-router-resources react-router-screens spring-mappings sql-tables sqlalchemy-tables \
    supabase-edge-functions supabase-rpcs sveltekit-endpoints sveltekit-pages swiftui-screens";

fn is_old(rule: &CodeRule) -> bool {
    OLD_RULES.split_whitespace().any(|id| id == rule.id)
}

pub(super) fn is_from_old_scan(index: &Index, item: &Item) -> bool {
    matches!(item.origin, Origin::Rule(rule) if is_old(&index.finders.rules[rule]))
}

/// The old rules of which the stacks find all that needs a node, each with its items.
fn outdone(index: &Index) -> Vec<(&CodeRule, Vec<&Item>)> {
    let rules = index.finders.rules.iter().enumerate().filter(|(_, rule)| is_old(rule));
    let own =
        |at: usize| index.items.all.iter().filter(|it| it.origin == Origin::Rule(at)).collect_vec();
    let is_outdone = |(_, items): &(_, Vec<&Item>)| {
        items.iter().any(|it| !it.twins.is_empty())
            && items.iter().all(|it| it.is_ignored || !it.twins.is_empty())
    };
    rules.map(|(at, rule)| (rule, own(at))).filter(is_outdone).collect()
}

/// The ids of the rules that can go, once their nodes have the stacks' names.
pub(crate) fn outdone_rules(index: &Index) -> Vec<String> {
    outdone(index).into_iter().map(|(rule, _)| rule.id.clone()).collect()
}

/// The stacks, which now ignore what the old rules did, under their own names for it. A rule that is
/// about to go also hands on the names that nothing has today.
pub(super) fn with_old_ignores(index: &Index) -> Vec<CodeStack> {
    let (items, mut ignored) = (&index.items.all, IndexSet::new());
    for item in items.iter().filter(|it| it.is_ignored && is_from_old_scan(index, it)) {
        ignored.extend(item.twins.iter().map(|&it| (index.finder_of(&items[it]), &items[it].name)));
    }
    for (rule, own) in outdone(index) {
        let is_unused = |name: &&String| {
            let key = names::key(rule.species, name);
            own.iter().all(|it| it.key.as_ref() != Some(&key) && it.name != **name)
        };
        for &twin in own.iter().flat_map(|it| &it.twins).take(1) {
            ignored.extend(
                rule.ignore.iter().filter(is_unused).map(|it| (index.finder_of(&items[twin]), it)),
            );
        }
    }
    let mut stacks = index.finders.stacks.clone();
    for (id, name) in ignored {
        if let Some(stack) = stacks.iter_mut().find(|it| it.id == id && !it.ignore.contains(name)) {
            stack.ignore.push(name.clone());
        }
    }
    stacks
}

/// The changes that give nodes the stacks' names for their items, in place of the old rules' names.
pub(super) fn renamings(links: &Links) -> Vec<Fix> {
    if !links.index.finders.rules.iter().any(is_old) {
        return Vec::new();
    }
    let titles = titles::titles(links.index, &HashMap::default());
    // A view set spans its actions, and each of those has a node of its own.
    let mut narrowest: HashMap<usize, usize> = HashMap::default();
    for item in links.code.iter().flat_map(|it| it.items()).map(|it| links.item(it)) {
        for &twin in &item.twins {
            let least = narrowest.entry(twin).or_insert(usize::MAX);
            *least = item.twins.len().min(*least);
        }
    }
    (0..links.code.len()).filter_map(|node| renaming(links, node, &titles, &narrowest)).collect()
}

/// `narrowest` has, by a stack's item, the fewest twins of any rule's item that it is a twin of.
fn renaming(
    links: &Links,
    position: usize,
    titles: &[String],
    narrowest: &HashMap<usize, usize>,
) -> Option<Fix> {
    let (node, index) = (links.node(position), links.index);
    let species = node.species()?;
    let old = links.code[position].items().map(|it| links.item(it));
    let old = old.filter(|it| is_from_old_scan(index, it) && !it.twins.is_empty()).collect_vec();
    let own = |item: &&Item| {
        item.twins.iter().copied().filter(|it| narrowest[it] == item.twins.len()).collect_vec()
    };
    let mut new = old.iter().flat_map(own).unique().collect_vec();
    if new.is_empty() {
        new = old.iter().flat_map(|it| &it.twins).copied().unique().collect();
    }
    let has = |item: &Item, name: &str| item.key.as_ref() == Some(&names::key(species, name));

    let is_needed = |name: &str| {
        let is_current = |it: &usize| {
            new.contains(it) || (!links.item(*it).is_of_stack() && links.item(*it).twins.is_empty())
        };
        links.code[position].items().filter(is_current).any(|it| has(links.item(it), name))
    };
    let is_outdated = |name: &&str| old.iter().any(|it| has(it, name)) && !is_needed(name);
    let outdated = node.code_names().filter(is_outdated).collect_vec();
    let items = new.iter().map(|&it| links.item(it));
    let names = items
        .clone()
        .filter(|it| !node.code_names().any(|name| has(it, name)))
        .map(|it| &*it.name)
        .collect_vec();
    let is_covered = |item: &Item| links.code[position].files().contains(&item.places[0].file);
    let unlinked =
        items.filter(|it| !is_covered(it) && (it.file.is_some() || species == Species::View));
    let paths = unlinked.filter_map(|it| own_file(links, it)).unique().collect_vec();
    let is_made_by = |item: &&Item| {
        let is_action =
            node.title().ends_with(&format!("#{}", item.name)) && !node.title().contains(' ');
        node.code_names().any(|name| has(item, name))
            && (is_action || node.title() == titles::title(item, index))
    };
    let mut change =
        UpdateNode { remove: fixes::removed(&[], &outdated), ..UpdateNode::new(node.id()) };
    if !names.is_empty() || !paths.is_empty() {
        change.add = fixes::added(&paths, &names);
    }
    if species == Species::ApiEndpoint
        && old.iter().any(is_made_by)
        && let Some(title) = joint_title(new.iter().map(|&it| &*titles[it]))
        && names::key(species, &title) != names::key(species, node.title())
    {
        change.patch = Some(UpdateNodePatch { title: Some(title), ..UpdateNodePatch::new() });
    }
    if change.add.is_none() && change.remove.is_none() && change.patch.is_none() {
        None
    } else {
        Some(change.into())
    }
}

/// `GET /orders` and `POST /orders` become `GET/POST /orders`. Of several routes, the shortest stands for all.
fn joint_title<'a>(titles: impl Iterator<Item = &'a str>) -> Option<String> {
    let requests = titles.map(|it| it.split_once(' ').unwrap_or(("", it))).collect_vec();
    let route = requests.iter().map(|(_, route)| *route).min_by_key(|it| it.len())?;
    let methods = requests.iter().filter(|it| it.1 == route).map(|(method, _)| method).join("/");
    Some(format!("{methods} {route}").trim_start().to_owned())
}
