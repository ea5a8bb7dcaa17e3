//! A table of names, in the one form in which a test's and a result's are compared.

use foldhash::HashMap;

use crate::code::paths::HOLE;

/// A template that more values share is dropped, since each name that fits would cost them all.
const MOST_ALIKE: usize = 200;

/// Runners put these between a name's parts, each in its own way, or put one for another.
fn is_separator(it: char) -> bool {
    it.is_whitespace() || (it.is_control() && it != HOLE) || "./\\:$>›_-#()'\"`".contains(it)
}

pub(super) fn squashed(name: &str) -> String {
    name.chars().filter(|it| !is_separator(*it)).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|it: char| !it.is_alphanumeric() && it != HOLE).filter(|it| !it.is_empty())
}

/// Where a name holds. It is a number of the caller's choice, such as a file's position.
pub(super) type Scope = usize;

/// Values by their names, which may have holes. Looking one up doesn't take longer as there are more.
pub(super) struct Names<T> {
    plain: HashMap<(Scope, String), Vec<T>>,
    /// Each with its squashed parts between the holes.
    templates: Vec<(Vec<String>, Vec<T>)>,
    /// Each template is filed under its rarest word, or under an empty one if it has none.
    by_word: HashMap<Scope, HashMap<String, Vec<usize>>>,
}

impl<T: Copy + PartialEq> Names<T> {
    pub fn new(entries: impl IntoIterator<Item = (Scope, String, T)>) -> Self {
        let mut plain: HashMap<(Scope, String), Vec<T>> = HashMap::default();
        let mut open: indexmap::IndexMap<(Scope, String), Vec<T>> = indexmap::IndexMap::new();
        for (scope, name, value) in entries {
            let values = if name.contains(HOLE) {
                open.entry((scope, name)).or_default()
            } else {
                plain.entry((scope, squashed(&name))).or_default()
            };
            if values.last() != Some(&value) {
                values.push(value);
            }
        }
        open.retain(|_, values| values.len() <= MOST_ALIKE);
        let whole_words = |name| words(name).filter(|it| !it.contains(HOLE));
        let mut uses: HashMap<(Scope, &str), usize> = HashMap::default();
        for (scope, name) in open.keys() {
            whole_words(name).for_each(|word| *uses.entry((*scope, word)).or_default() += 1);
        }
        let mut by_word: HashMap<Scope, HashMap<String, Vec<usize>>> = HashMap::default();
        for (at, (scope, name)) in open.keys().enumerate() {
            let rarest =
                whole_words(name).min_by_key(|word| uses[&(*scope, *word)]).unwrap_or_default();
            by_word.entry(*scope).or_default().entry(rarest.to_owned()).or_default().push(at);
        }
        let parts = |name: &str| name.split(HOLE).map(squashed).collect();
        let templates =
            open.into_iter().map(|((_, name), values)| (parts(&name), values)).collect();
        Self { plain, templates, by_word }
    }

    pub fn exactly(&self, scope: Scope, name: &str) -> &[T] {
        self.plain.get(&(scope, squashed(name))).map_or(&[], Vec::as_slice)
    }

    /// The values of the templates that fit, of which only those with the most text count.
    pub fn by_template(&self, scope: Scope, name: &str) -> Vec<T> {
        let Some(by_word) = self.by_word.get(&scope) else { return Vec::new() };
        let filed = words(name).chain([""]).filter_map(|word| by_word.get(word)).flatten();
        let mut filed: Vec<usize> = filed.copied().collect();
        filed.sort_unstable();
        filed.dedup();
        let name = squashed(name);
        let fitting: Vec<_> = filed
            .into_iter()
            .map(|at| &self.templates[at])
            .filter(|it| fits(&it.0, &name))
            .collect();
        let length = |parts: &[String]| parts.iter().map(String::len).sum::<usize>();
        let most = fitting.iter().map(|it| length(&it.0)).max();
        fitting
            .iter()
            .filter(|it| Some(length(&it.0)) == most)
            .flat_map(|it| &it.1)
            .copied()
            .collect()
    }
}

fn fits(parts: &[String], name: &str) -> bool {
    let [first, middle @ .., last] = parts else { return false };
    let Some(rest) = name.strip_prefix(first).and_then(|it| it.strip_suffix(last)) else {
        return false;
    };
    middle.iter().try_fold(rest, |rest, part| Some(rest.split_once(part.as_str())?.1)).is_some()
}
