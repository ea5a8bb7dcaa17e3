//! The notation in which `returns` and `shapes` declare a key: `name: TYPE Description.`
//!
//! | Written | Means | In Rust |
//! |---|---|---|
//! | `name?` | The key may be absent. | `Option<T>`. A `boolean` stays a `bool`, and is absent when false. |
//! | `string`, `boolean`, `any` | A plain value | `String`, `bool`, `Value` |
//! | `integer`, `signed` | A count, and a whole number that may be negative | `usize`, `i64` |
//! | `Status` | A word of one of `vocabularies` | `words::Status` |
//! | `Summary` | One of `shapes` | `results::Summary` |
//! | `T?` | `T` or null | `Option<T>` |
//! | `T[]` | A list | `Vec<T>`, or `results::List<T>` if `pages` names it |
//! | `T{}` | An object with any keys, each holding a `T` | `IndexMap<String, T>` |
//! | `T{Status}` | An object whose keys are a vocabulary's words | `BTreeMap<Status, T>` |
//! | `(A\|B)` | Either | `results::Either<A, B>` |
//!
//! Suffixes apply from left to right, and the description may be left out. Every result also has the
//! keys of the shape `Result`, a write's those of `Receipt`, and a paged one's those of `Page`.
//! `returns` is not in `tools/list`, which keeps the catalog small.
//!
//! `List::of(sources, item)` makes an item only when its page is sent, and `.into()` makes a `List` of
//! a `Vec`. A paged result may borrow from the map, so it has a lifetime.

use super::manifest::Keys;

pub struct Key<'a> {
    pub name: &'a str,
    pub may_be_absent: bool,
    pub kind: Type<'a>,
    pub help: &'a str,
}

pub enum Type<'a> {
    /// A plain type, a vocabulary or a shape.
    Named(&'a str),
    Nullable(Box<Self>),
    List(Box<Self>),
    /// An object whose keys are the words of a vocabulary or, without one, any text.
    Table(Option<&'a str>, Box<Self>),
    Either(Box<Self>, Box<Self>),
}

/// A plain type's Rust type, and its name in JSON Schema.
pub fn plain(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        "string" => Some(("String", "string")),
        "integer" => Some(("usize", "integer")),
        "signed" => Some(("i64", "integer")),
        "boolean" => Some(("bool", "boolean")),
        "any" => Some(("Value", "any")),
        _ => None,
    }
}

pub fn keys(declared: &Keys) -> Vec<Key<'_>> {
    let mut keys = Vec::new();
    for (name, text) in declared {
        let (kind, help) = text.split_once(' ').unwrap_or((text, ""));
        let may_be_absent = name.ends_with('?');
        keys.push(Key { name: name.trim_end_matches('?'), may_be_absent, kind: parse(kind), help });
    }
    keys
}

/// What can't be read ends up in a name, which is then reported as unknown.
fn parse(text: &str) -> Type<'_> {
    let inner = |text| Box::new(parse(text));
    if let Some(item) = text.strip_suffix("[]") {
        Type::List(inner(item))
    } else if let Some(present) = text.strip_suffix('?') {
        Type::Nullable(inner(present))
    } else if let Some((value, key)) = text.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
        Type::Table(if key.is_empty() { None } else { Some(key) }, inner(value))
    } else if let Some(both) = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'))
        && let Some((first, second)) = both.split_once('|')
    {
        Type::Either(inner(first), inner(second))
    } else {
        Type::Named(text)
    }
}

/// Every name that the keys' types use.
pub fn names(declared: &Keys) -> Vec<&str> {
    keys(declared).iter().flat_map(|key| key.kind.names()).collect()
}

impl<'a> Type<'a> {
    pub fn names(&self) -> Vec<&'a str> {
        match self {
            Self::Named(name) => vec![name],
            Self::Nullable(inner) | Self::List(inner) => inner.names(),
            Self::Table(key, value) => key.iter().copied().chain(value.names()).collect(),
            Self::Either(first, second) => [first.names(), second.names()].concat(),
        }
    }
}
