//! A readable title for the node of an item.

use foldhash::HashMap;
use itertools::Itertools;

use crate::code::items::Item;
use crate::code::paths::is_method;
use crate::code::{Index, names};
use crate::model::{Node, Species};

/// File and folder names that say nothing about what is in them.
const PLAIN_NAMES: &str = "api app backend controller controllers endpoints handler handlers index init lib \
    main mod page route router routers routes server src urls view views viewset viewsets";
const ACRONYMS: [&str; 12] =
    ["ai", "api", "csv", "dns", "faq", "id", "oidc", "otp", "pdf", "rss", "sso", "url"];
/// Parameters that are on every screen of an app that has them.
const LOCALES: [&str; 4] = ["{lang}", "{language}", "{lng}", "{locale}"];

/// By item. Where two of the stacks' items would have one title, it says which route or app each is,
/// unless they are siblings.
pub(in crate::code) fn titles(index: &Index, siblings: &HashMap<usize, usize>) -> Vec<String> {
    let items = &index.items.all;
    let mut titles: Vec<String> = items.iter().map(|item| title(item, index)).collect();
    let found = items.iter().enumerate().filter_map(|(at, item)| Some((at, index.found(item)?)));
    let alike = found
        .filter(|(at, _)| {
            !items[*at].is_ignored && siblings.get(at).is_none_or(|first| first == at)
        })
        .into_group_map_by(|(at, it)| (it.kind, titles[*at].to_lowercase()));
    for group in alike.values() {
        let by_app = group.iter().counts_by(|(_, it)| &it.app);
        for (at, found) in group {
            let app = app_mark(&found.app);
            let marks = [(by_app[&found.app] > 1, &*found.name), (by_app.len() > 1, app)];
            let marks =
                marks.iter().filter(|(is_needed, _)| *is_needed).map(|(_, mark)| mark).join(", ");
            if !marks.is_empty() {
                titles[*at] += &format!(" ({marks})");
            }
        }
    }
    for (&item, &first) in siblings {
        titles[item] = titles[first].clone();
    }
    titles
}

fn app_mark(app: &str) -> &str {
    let app = if app.is_empty() { "root" } else { app };
    app.strip_prefix("apps/").or(app.strip_prefix("packages/")).unwrap_or(app)
}

/// The title for a node that gets an item in place of some old names. There is none unless its own is
/// one of those as the code writes it, with at most our mark of the app or the router. Any title in
/// words may be a person's. `fresh` is what a new node would be called.
pub(super) fn followed(
    node: &Node,
    old_names: &[&str],
    item: &Item,
    index: &Index,
    fresh: &str,
) -> Option<String> {
    let mark = index.found(item).map(|it| format!(" ({})", app_mark(&it.app)));
    let own = mark.and_then(|it| node.title().strip_suffix(&it)).unwrap_or(node.title());
    let key = |name: &str| names::key(item.species, name);
    let is_title = |name: &&str| match item.species {
        Species::View => own == *name && name.starts_with('/'),
        // A route is the same however its parameters are written.
        Species::ApiEndpoint if own.contains('/') => {
            key(own) == key(&with_methods_first(name))
                || (!item.is_of_stack() && node.code_paths().any(|it| own == in_router(name, it)))
        }
        _ => own == *name,
    };
    if !old_names.iter().any(is_title) {
        return None;
    }
    Some(if item.species == Species::View { &item.name } else { fresh }.to_owned())
}

pub(in crate::code) fn title(item: &Item, index: &Index) -> String {
    let (name, path) = (&*item.name, index.path(item.places[0].file));
    let title = match item.species {
        _ if item.key.is_none() => sentence(&names::words(subject(path))),
        Species::ApiEndpoint if item.is_of_stack() => name.to_owned(),
        Species::ApiEndpoint if item.file.is_some() => in_router(name, path),
        Species::ApiEndpoint => with_methods_first(name),
        Species::View if name.starts_with('/') => screen(name),
        species => {
            let mut words = names::words(name);
            if let (Species::View, [_, .., "Screen" | "View" | "Page" | "Route"])
            | (Species::DataModel, [_, .., "Entity"]) = (species, &words[..])
            {
                words.pop();
            }
            sentence(&words)
        }
    };
    if title.trim().is_empty() { name.to_owned() } else { title }
}

/// `get /orders` and `/orders get` both become `GET /orders`.
fn with_methods_first(name: &str) -> String {
    let (methods, rest): (Vec<&str>, Vec<&str>) = name.split(' ').partition(|word| is_method(word));
    let methods = methods.iter().map(|method| method.to_uppercase());
    methods.chain(rest.into_iter().map(str::to_owned)).collect::<Vec<_>>().join(" ")
}

/// A router's routes lack its prefix, so the title says which router it is, unless they already do.
fn in_router(name: &str, path: &str) -> String {
    let mut words = names::words(subject(path));
    words.retain(|word| !is_plain(word));
    let (title, router) = (with_methods_first(&rooted(name)), words.join(" ").to_lowercase());
    let letters = |text: &str| names::letters(&names::key(Species::ApiEndpoint, text));
    if router.is_empty() || letters(&title).contains(&letters(&router)) {
        return title;
    }
    format!("{title} ({router})")
}

/// Django's `orders/` becomes `/orders/`, and a method without a path gets the router's own.
fn rooted(name: &str) -> String {
    if is_method(name) {
        format!("{name} /")
    } else if name.contains('/') && !name.contains(' ') && !name.starts_with('/') {
        format!("/{name}")
    } else {
        name.to_owned()
    }
}

/// `/orders/{id}` becomes `Order detail`, and `/orders/{id}/edit` becomes `Order edit`.
fn screen(route: &str) -> String {
    // A prefix such as the `u` of `/u/{name}` tells a reader nothing.
    let segments =
        route.split('/').filter(|it| it.len() > 1 && !LOCALES.contains(it)).collect_vec();
    let is_parameter = |segment: &str| segment.starts_with(['{', ':', '[']);
    let mut words = Vec::new();
    for segment in &segments {
        if !is_parameter(segment) {
            words.extend(names::words(segment));
        } else if let Some(last) = words.last_mut() {
            *last = singular(last);
        }
    }
    match segments.last() {
        None => words.push("home"),
        Some(last) if words.is_empty() => words = [names::words(last), vec!["page"]].concat(),
        Some(last) if is_parameter(last) => words.push("detail"),
        Some(_) => {}
    }
    words.dedup();
    sentence(&words)
}

/// A word stays as it is where its ending leaves a doubt, as those of `status` and `movies` do.
fn singular(word: &str) -> &str {
    let doubtful = ["as", "is", "ss", "us", "ches", "ies", "ses", "shes", "xes", "news"];
    if doubtful.iter().any(|ending| word.ends_with(ending)) {
        return word;
    }
    word.strip_suffix('s').unwrap_or(word)
}

/// The last part of a path that says what the file is about.
fn subject(path: &str) -> &str {
    let mut stems = path.rsplit('/').map(|name| name.split('.').next().unwrap_or(name));
    stems.find(|stem| !names::words(stem).into_iter().all(is_plain)).unwrap_or_default()
}

fn is_plain(word: &str) -> bool {
    PLAIN_NAMES.split(' ').any(|plain| plain.eq_ignore_ascii_case(word))
}

/// Words as a sentence has them. An acronym among other words keeps its capitals.
fn sentence(words: &[&str]) -> String {
    let is_shouted = |word: &&str| !word.chars().any(char::is_lowercase);
    let has_acronyms = !words.iter().all(is_shouted);
    let cased = |word: &&str| {
        let small = word.to_lowercase();
        let is_acronym = (has_acronyms && is_shouted(word)) || ACRONYMS.contains(&small.as_str());
        if is_acronym { word.to_uppercase() } else { small }
    };
    let text = words.iter().map(cased).collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
