//! When a name in the code and a name on the map are the same.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashSet;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::items::Item;
use super::paths::is_method;
use crate::model::{Node, Species};

/// Those of PostgreSQL, SQL Server and SQLite.
pub(super) const DEFAULT_SCHEMAS: [&str; 3] = ["public", "dbo", "main"];
/// What every route parameter becomes in a key.
const PARAMETER: char = '\0';

/// `(?P<id>…)`, `<int:id>`, `[id]`, `{id}` and `:id`. A colon after a word or a brace, as in
/// `orders:cancel`, starts no parameter, and the group keeps what follows it.
static PARAMETERS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let forms = r"\(\?P?<[^)]*\)|<[^>]*>|\[+[^\]]*\]+|\{[^}]*\}(:(?-u:\w)+)?|(?-u:\B:\w+)";
    Regex::new(forms).ok()
});

/// The form in which names are compared: their letters and digits, in lower case. A route also
/// keeps its segments and stars, and a table any schema but the default one. A name that has
/// nothing of these, such as `/`, is compared as it is.
pub(super) fn key(species: Species, name: &str) -> String {
    let mut plain = Cow::Borrowed(name);
    if name.contains([':', '{', '[', '<'])
        && let Some(parameters) = PARAMETERS.as_ref()
    {
        // Two colons are only punctuation, as in `Orders::cancel`.
        plain = parameters.replace_all(&name.replace("::", "-"), "\0$1").into_owned().into();
    }
    let key = if plain.contains('/') {
        let segment = |text: &str| folded(text, &[PARAMETER, '*']);
        joined(plain.split_whitespace().map(|word| joined(word.split('/').map(segment), "/")), " ")
    } else if species == Species::DataModel && name.contains('.') {
        let parts = name.split('.').map(|part| folded(part, &[]));
        let is_default =
            |(at, part): &(usize, String)| *at == 0 && DEFAULT_SCHEMAS.contains(&&**part);
        joined(parts.enumerate().filter(|it| !is_default(it)).map(|(_, part)| part), ".")
    } else {
        folded(&plain, &[PARAMETER])
    };
    if key.is_empty() { name.trim().to_owned() } else { key }
}

fn folded(text: &str, kept: &[char]) -> String {
    let letters = text.nfc().filter(|c| c.is_alphanumeric() || kept.contains(c));
    letters.flat_map(char::to_lowercase).collect()
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// A key as an id or a title in plain words can spell it, which is without its separators.
pub(super) fn letters(key: &str) -> String {
    key.replace([' ', '/', '.'], "")
}

/// Whether a key says more than `GET /` and `GET /:id` do, which any router may have.
pub(super) fn is_distinctive(key: &str) -> bool {
    key.split([' ', '/']).any(|part| part.contains(char::is_alphanumeric) && !is_method(part))
}

/// A name that a node answers to.
pub(super) struct NodeName {
    pub key: String,
    /// It is written as the code writes it, so its separators count.
    is_exact: bool,
    /// It is one of its `code_names`.
    pub is_stored: bool,
    /// It is only the title or the id of a node that has `code_names`. A stack's names are real, so
    /// they need no such help, which could give a screen another's edges.
    is_spare: bool,
}

impl NodeName {
    pub fn fits(&self, item: &Item) -> bool {
        let fits = |key: &String| {
            *key == self.key || (!self.is_exact && letters(key) == letters(&self.key))
        };
        !(self.is_spare && item.is_of_stack()) && item.key.as_ref().is_none_or(fits)
    }
}

pub(super) fn of_node(node: &Node, species: Species) -> Vec<NodeName> {
    let mut titles = vec![node.title()];
    if species == Species::ApiEndpoint {
        // The router in `GET / (orders)` is no name of the route.
        titles.extend(node.title().split_whitespace().next_back().filter(|it| !it.ends_with(')')));
    }
    let (mut exact, mut loose): (Vec<&str>, Vec<&str>) =
        titles.into_iter().partition(|title| match species {
            Species::ApiEndpoint => title.contains('/'),
            Species::DataModel => title.contains('.') && !title.contains(' '),
            _ => title.starts_with('/'),
        });
    exact.extend(node.code_names());
    let ids = node.previous_ids().chain([node.id()]);
    loose.extend(ids.map(|id| id.strip_prefix(species.prefix()).unwrap_or(id)));
    // The id `API-get-users-id` only spells `GET /users/:id`, and must not let `/users/id` pass too.
    let spelt: HashSet<String> = exact.iter().map(|name| folded(name, &[])).collect();
    loose.retain(|name| !spelt.contains(&folded(name, &[])));
    let named = |name: &str, is_exact| {
        let is_stored = node.code_names().any(|it| it == name);
        let is_spare = !is_stored && node.code_names().next().is_some();
        NodeName { key: key(species, name), is_exact, is_stored, is_spare }
    };
    exact.iter().map(|it| named(it, true)).chain(loose.iter().map(|it| named(it, false))).collect()
}

/// Whether an item needs no name, or has one that the node answers to.
pub(super) fn answers_to(node: &Node, item: &Item) -> bool {
    node.is(item.species) && of_node(node, item.species).iter().any(|name| name.fits(item))
}

/// A name's words, split at punctuation and at the humps of `camelCase`.
pub(super) fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let letters: Vec<(usize, char)> = run.char_indices().collect();
        let mut start = 0;
        for (at, &(offset, letter)) in letters.iter().enumerate().skip(1) {
            let follows_small = !letters[at - 1].1.is_uppercase();
            let leads_small = letters.get(at + 1).is_some_and(|(_, next)| next.is_lowercase());
            if letter.is_uppercase() && (follows_small || leads_small) {
                words.push(&run[start..offset]);
                start = offset;
            }
        }
        words.push(&run[start..]);
    }
    words
}
