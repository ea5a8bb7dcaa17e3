//! A readable title for the node of an item.

use crate::code::names::{METHODS, is_method};
use crate::code::resolve::Item;
use crate::code::{Index, built_in, names};
use crate::model::Species;

/// File and folder names that say nothing about what is in them.
const PLAIN_NAMES: [&str; 25] = [
    "api",
    "app",
    "backend",
    "controller",
    "controllers",
    "endpoints",
    "handler",
    "handlers",
    "index",
    "init",
    "lib",
    "main",
    "mod",
    "page",
    "route",
    "router",
    "routers",
    "routes",
    "server",
    "src",
    "urls",
    "view",
    "views",
    "viewset",
    "viewsets",
];
const ACRONYMS: [&str; 12] =
    ["ai", "api", "csv", "dns", "faq", "id", "oidc", "otp", "pdf", "rss", "sso", "url"];
/// Parameters that are on every screen of an app that has them.
const LOCALES: [&str; 4] = ["lang", "language", "lng", "locale"];

pub(super) fn title(item: &Item, index: &Index) -> String {
    let (name, path, rule) = (&*item.name, index.path(item.places[0].0), &index.rules[item.rule]);
    let route = built_in::find(&rule.id).and_then(|rule| rule.route(path));
    let title = match (rule.species, &rule.pattern, route) {
        (Species::ApiEndpoint, None, Some(route)) => routed_file(&route),
        // Only in capitals is it a method, because a controller may have an action called `delete`.
        (Species::ApiEndpoint, Some(_), Some(route)) if METHODS.contains(&name) => {
            format!("{name} /{}", segments(&route).join("/"))
        }
        (Species::ApiEndpoint, Some(_), Some(controller)) => format!("{controller}#{name}"),
        (Species::ApiEndpoint, Some(_), None) if rule.per_file => in_router(name, path),
        (Species::ApiEndpoint, Some(_), None) if rule.id == "supabase-rpcs" => {
            format!("RPC {name}")
        }
        (Species::ApiEndpoint, Some(_), None) => with_methods_first(name),
        (_, None, Some(route)) => screen(&route),
        (_, None, None) => sentence(&names::words(subject(path))),
        (species, Some(_), _) => {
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

/// `api/orders/[id].post` becomes `POST /api/orders/:id`.
fn routed_file(route: &str) -> String {
    match route.rsplit_once('.').filter(|(_, method)| is_method(method)) {
        Some((route, method)) => {
            format!("{} /{}", method.to_uppercase(), segments(route).join("/"))
        }
        None => format!("/{}", segments(route).join("/")),
    }
}

/// `(shop)/orders/[id]` becomes `Order detail`, and `orders/[id]/edit` becomes `Order edit`.
fn screen(route: &str) -> String {
    let mut segments = segments(route);
    // A prefix such as the `u` of `/u/:name` tells a reader nothing.
    segments.retain(|it| it.len() > 1 && !LOCALES.contains(&it.strip_prefix(':').unwrap_or("")));
    let mut words = Vec::new();
    for segment in &segments {
        if !segment.starts_with(':') {
            words.extend(names::words(segment));
        } else if let Some(last) = words.last_mut() {
            *last = singular(last);
        }
    }
    match segments.last().map(|last| last.strip_prefix(':')) {
        None => words.push("home"),
        Some(Some(parameter)) if words.is_empty() => {
            words = [names::words(parameter), vec!["page"]].concat();
        }
        Some(Some(_)) => words.push("detail"),
        Some(None) => {}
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

/// A file-based route as the user sees it: no `(groups)`, no final `index`, and parameters as `:id`.
fn segments(route: &str) -> Vec<String> {
    let is_group = |segment: &str| segment.starts_with('(') && segment.ends_with(')');
    let mut segments: Vec<&str> =
        route.split('/').filter(|it| !it.is_empty() && !is_group(it)).collect();
    segments.pop_if(|last| *last == "index");
    let plain = |segment: &str| {
        if segment.starts_with(['[', '_']) {
            format!(":{}", segment.trim_matches(['[', ']', '.', '_']))
        } else {
            segment.to_owned()
        }
    };
    segments.into_iter().map(plain).collect()
}

/// The last part of a path that says what the file is about.
fn subject(path: &str) -> &str {
    let mut stems = path.rsplit('/').map(|name| name.split('.').next().unwrap_or(name));
    stems.find(|stem| !names::words(stem).into_iter().all(is_plain)).unwrap_or_default()
}

fn is_plain(word: &str) -> bool {
    PLAIN_NAMES.iter().any(|plain| plain.eq_ignore_ascii_case(word))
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
