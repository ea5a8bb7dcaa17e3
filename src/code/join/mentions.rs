//! The items that a node points at: by its links, or by a route, a file or an identifier in its texts.

use foldhash::HashMap;
use itertools::Itertools;
use serde_json::Value;

use super::catalog::Catalog;
use crate::code::link::Links;
use crate::code::names;
use crate::code::paths::is_method;
use crate::model::metadata::{PLATFORM_NOTES, REFS};
use crate::model::{Node, Species};

/// What points at more files or items than this points at none.
const MOST_TARGETS: usize = 200;

pub(super) struct Mentions<'a> {
    links: &'a Links<'a>,
    species: Species,
    /// By the key of a name, or of a route's end.
    by_key: HashMap<String, Vec<usize>>,
    /// By the end of a file's path.
    by_path: HashMap<&'a str, Vec<usize>>,
    by_file: HashMap<usize, Vec<usize>>,
}

impl<'a> Mentions<'a> {
    pub fn new(links: &'a Links<'a>, species: Species, catalog: &Catalog) -> Self {
        let (by_key, by_path, by_file) = Default::default();
        let mut all = Self { links, species, by_key, by_path, by_file };
        for (&at, name) in &catalog.names {
            let item = links.item(at);
            let keys = match &name.route {
                // People leave out an API's prefix.
                Some(route) if species == Species::ApiEndpoint => ends(route).collect(),
                _ => item.key.as_deref().into_iter().collect_vec(),
            };
            keys.into_iter().for_each(|it| all.by_key.entry(it.to_owned()).or_default().push(at));
            for end in ends(links.index.path(item.places[0].file)) {
                all.by_path.entry(end).or_default().push(at);
            }
            all.by_file.entry(item.places[0].file).or_default().push(at);
        }
        all
    }

    /// By item, from 0 to 1, how much of one of the node's links is that item.
    pub fn linked(&self, node: usize) -> HashMap<usize, f32> {
        let entries = self.links.code[node].entries.iter().filter(|it| it.1.len() <= MOST_TARGETS);
        shares(entries.map(|(_, files)| {
            files.iter().filter_map(|it| self.by_file.get(it)).flatten().copied().collect()
        }))
    }

    /// The same for what a text names.
    pub fn named(&self, text: &str, catalog: &Catalog) -> HashMap<usize, f32> {
        let words = text.split_whitespace().map(|it| {
            it.trim_start_matches(|c| "([\"'`“‘".contains(c))
                .trim_end_matches(|c| ".,;:!?)\"'`”’".contains(c))
        });
        shares([""].into_iter().chain(words).tuple_windows().map(|(before, word)| {
            let methods = methods(before);
            let fits = |item: &usize| has_method(&methods, catalog.names[item].method.as_deref());
            self.named_by(word).iter().copied().filter(fits).collect()
        }))
    }

    fn named_by(&self, word: &str) -> &[usize] {
        let word = word.split(['#', '?']).next().unwrap_or_default();
        let path = match word.split_once("://") {
            Some((_, rest)) => rest.find('/').map_or("", |at| &rest[at..]),
            None => word,
        };
        let is_route = path.starts_with('/') && path.len() > 1;
        let is_identifier = !path.contains('/')
            && (path.contains(['_', '.'])
                || path.chars().skip(1).any(char::is_uppercase)
                    && path.contains(char::is_lowercase));
        let in_file =
            if path.contains('.') { ends(path).find_map(|it| self.by_path.get(it)) } else { None };
        let by_name = || {
            if is_route || is_identifier {
                self.by_key.get(&names::key(self.species, path))
            } else {
                None
            }
        };
        in_file.or_else(by_name).map_or(&[], Vec::as_slice)
    }
}

/// A node's description, notes and refs.
pub(super) fn texts(node: &Node) -> String {
    fn strings(value: &Value) -> Vec<&str> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(all) => all.iter().flat_map(strings).collect(),
            Value::Object(all) => all.values().flat_map(strings).collect(),
            _ => Vec::new(),
        }
    }
    let stored = [PLATFORM_NOTES, REFS, "note", "notes"].into_iter().filter_map(|it| node.meta(it));
    node.description().into_iter().chain(stored.flat_map(strings)).join("\n")
}

/// The methods in a word such as `GET/POST`, in lower case.
pub(super) fn methods(word: &str) -> Vec<String> {
    let is_all_methods =
        word.split(['/', '|', ',']).all(is_method) && !word.contains(char::is_lowercase);
    if is_all_methods {
        word.split(['/', '|', ',']).map(str::to_lowercase).collect()
    } else {
        Vec::new()
    }
}

pub(super) fn has_method(wanted: &[String], method: Option<&str>) -> bool {
    wanted.is_empty() || method.is_none_or(|it| it == "all" || wanted.iter().any(|own| own == it))
}

/// A path, and then what is left of it after each of its slashes.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

fn shares(groups: impl Iterator<Item = Vec<usize>>) -> HashMap<usize, f32> {
    let mut shares: HashMap<usize, f32> = HashMap::default();
    for group in groups.filter(|it| it.len() <= MOST_TARGETS) {
        for &item in &group {
            let share = shares.entry(item).or_default();
            *share = share.max(1.0 / group.len() as f32);
        }
    }
    shares
}
