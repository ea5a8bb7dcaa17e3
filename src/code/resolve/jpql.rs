//! What the query language of JPA has that SQL has not.

use std::rc::Rc;

use foldhash::HashMap;

/// A query may leave out its `select`, as in `from Order o`, and any case will do.
pub(super) fn is_query(text: &str) -> bool {
    let mut words = text.split_whitespace();
    match (words.next(), words.next()) {
        (Some("from" | "From"), Some(entity)) => entity.starts_with(char::is_uppercase),
        (Some("Select" | "Delete"), _) => {
            words.any(|it| it.starts_with(char::is_uppercase)) && text.contains('.')
        }
        _ => false,
    }
}

/// `from Order o join o.lines l` reaches `Order/lines`.
pub(super) fn relations(query: &str) -> Vec<Rc<str>> {
    const MOST_JOINS: usize = 50;
    let is =
        |word: &str, keywords: [&str; 2]| keywords.iter().any(|it| it.eq_ignore_ascii_case(word));
    let words = query.split(|it: char| it.is_whitespace() || "(),".contains(it));
    let words: Vec<&str> = words.filter(|it| !it.is_empty() && !is(it, ["fetch", "as"])).collect();
    let (mut aliases, mut relations) = (HashMap::<&str, Rc<str>>::default(), Vec::new());
    let starts = (0..words.len()).filter(|it| is(words[*it], ["from", "join"]));
    for start in starts.take(MOST_JOINS) {
        let Some(&name) = words.get(start + 1) else { break };
        let mut path = Rc::<str>::from(name);
        if let Some((alias, fields)) = name.split_once('.')
            && let Some(owner) = aliases.get(alias)
        {
            path = format!("{owner}/{}", fields.replace('.', "/")).into();
            relations.push(path.clone());
        }
        aliases.extend(words.get(start + 2).map(|alias| (*alias, path)));
    }
    relations
}
