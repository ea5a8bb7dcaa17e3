//! The HTML of a component, of which only the components that it renders matter.

use std::collections::BTreeSet;

use super::builder::Builder;

/// Exports the names of its custom elements, which have a hyphen.
pub(super) fn tags(b: &mut Builder, text: &str) {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '-';
    let mut names = BTreeSet::new();
    for part in text.split("<!--") {
        let markup = part.split_once("-->").map_or(part, |(_, rest)| rest);
        let tags = markup.split('<').skip(1).filter_map(|it| it.split(|it| !is_in_name(it)).next());
        names.extend(tags.filter(|it| it.contains('-')));
    }
    let names: Vec<_> = names.into_iter().map(|it| b.text(it)).collect();
    let list = b.list(names);
    b.export("default", list);
}
