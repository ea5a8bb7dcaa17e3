//! Keeps a result within the byte limit. A tool's long lists are paged as one sequence, and only
//! the items of the page are ever serialized.

use std::hash::{DefaultHasher, Hash};
use std::mem;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Result};
use crate::model::{Object, results};

/// A result with its long lists taken out. Their keys stay in `rest`, holding empty lists.
pub(super) struct Answer<'a> {
    pub rest: Object,
    lists: Vec<List<'a>>,
}

pub(super) struct List<'a> {
    key: &'static str,
    length: usize,
    items: Box<dyn Items + 'a>,
}

/// A list of any type of item.
pub(super) trait Items {
    fn text(&self, at: usize) -> serde_json::Result<String>;
    fn value(&self, at: usize) -> serde_json::Result<Value>;
}

impl<T: Serialize> Items for results::List<'_, T> {
    fn text(&self, at: usize) -> serde_json::Result<String> {
        serde_json::to_string(&self.at(at))
    }

    fn value(&self, at: usize) -> serde_json::Result<Value> {
        serde_json::to_value(self.at(at))
    }
}

/// A field of a result that can be paged.
pub(super) trait Pageable<'a> {
    fn take(&mut self) -> Option<(usize, Box<dyn Items + 'a>)>;
}

impl<'a, T: Serialize + Clone + 'a> Pageable<'a> for results::List<'a, T> {
    fn take(&mut self) -> Option<(usize, Box<dyn Items + 'a>)> {
        Some((self.len(), Box::new(mem::take(self))))
    }
}

impl<'a, P: Pageable<'a>> Pageable<'a> for Option<P> {
    fn take(&mut self) -> Option<(usize, Box<dyn Items + 'a>)> {
        self.as_mut()?.take()
    }
}

impl<'a> List<'a> {
    /// `None` if this result has no such list.
    pub fn take(key: &'static str, field: &mut impl Pageable<'a>) -> Option<Self> {
        field.take().map(|(length, items)| Self { key, length, items })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub offset: usize,
    pub limit: usize,
    pub max_bytes: usize,
}

impl<'a> Answer<'a> {
    pub fn new(rest: Object, lists: Vec<Option<List<'a>>>) -> Self {
        Self { rest, lists: lists.into_iter().flatten().collect() }
    }

    /// From a result that is JSON already.
    pub fn split(mut whole: Object, keys: &[&'static str]) -> Self {
        let take = |key: &&'static str| {
            let items = mem::take(whole.get_mut(*key)?.as_array_mut()?);
            List::take(key, &mut results::List::from(items))
        };
        let lists = keys.iter().map(take).collect();
        Self::new(whole, lists)
    }

    /// A digest of the lists' lengths and of the first `count` items, ready to take in more of them.
    pub fn digest(&self, count: usize) -> Result<DefaultHasher> {
        let mut digest = DefaultHasher::new();
        self.lists.iter().for_each(|list| list.length.hash(&mut digest));
        for (list, at) in self.sequence().take(count) {
            list.items.text(at).map_err(unprintable)?.hash(&mut digest);
        }
        Ok(digest)
    }

    fn sequence(&self) -> impl Iterator<Item = (&List<'a>, usize)> {
        self.lists.iter().flat_map(|list| (0..list.length).map(move |at| (list, at)))
    }

    /// The items that fit the window. It holds at least one, whatever that item's size.
    pub fn page(&self, Window { offset, limit, max_bytes }: Window) -> Result<Page<'_>> {
        let total: usize = self.lists.iter().map(|list| list.length).sum();
        let totals: Object =
            self.lists.iter().map(|list| (list.key.to_owned(), list.length.into())).collect();
        let marks_size = json!({"next_offset": total, "totals": totals}).to_string().len();
        let mut size = serde_json::to_string(&self.rest).map_err(unprintable)?.len();

        let mut items: Vec<Item> = Vec::new();
        // How many items fit if the result also has to say that it was cut.
        let mut fit_with_marks = 1;
        for (list, at) in self.sequence().skip(offset).take(limit) {
            let text = list.items.text(at).map_err(unprintable)?;
            let comma = usize::from(items.last().is_some_and(|last| last.list.key == list.key));
            if size + text.len() + comma > max_bytes && !items.is_empty() {
                break;
            }
            size += text.len() + comma;
            items.push(Item { list, at, text });
            if size.saturating_add(marks_size) <= max_bytes {
                fit_with_marks = items.len();
            }
        }
        let mut marks = Object::new();
        if items.len() < total {
            items.truncate(fit_with_marks);
            let end = offset.saturating_add(items.len());
            if end < total {
                marks.insert("next_offset".to_owned(), end.into());
            }
            marks.insert("totals".to_owned(), totals.into());
        }
        Ok(Page { rest: &self.rest, items, marks, size })
    }
}

/// The part of an answer that one reply holds.
pub(crate) struct Page<'a> {
    rest: &'a Object,
    items: Vec<Item<'a>>,
    /// The keys that say that it was cut, if it was.
    marks: Object,
    /// About how many bytes it takes as compact JSON.
    pub size: usize,
}

struct Item<'a> {
    list: &'a List<'a>,
    at: usize,
    text: String,
}

impl Page<'_> {
    pub fn next_offset(&self) -> Option<usize> {
        self.marks.get("next_offset")?.as_u64().map(|offset| offset as usize)
    }

    /// Continues [`Answer::digest`] over this page's items.
    pub fn add_to(&self, digest: &mut DefaultHasher) {
        self.items.iter().for_each(|item| item.text.hash(digest));
    }

    pub fn to_text(&self) -> String {
        let fields = self.rest.iter().chain(&self.marks);
        let mut parts: IndexMap<&str, String> =
            fields.map(|(key, value)| (key.as_str(), value.to_string())).collect();
        for items in self.items.chunk_by(|a, b| a.list.key == b.list.key) {
            let texts: Vec<&str> = items.iter().map(|item| item.text.as_str()).collect();
            parts.insert(items[0].list.key, format!("[{}]", texts.join(",")));
        }
        let fields: Vec<String> =
            parts.iter().map(|(key, text)| format!("{}:{text}", json!(key))).collect();
        format!("{{{}}}", fields.join(","))
    }

    pub fn to_value(&self) -> Result<Value> {
        let mut fields = self.rest.clone();
        for Item { list, at, .. } in &self.items {
            if let Some(Value::Array(items)) = fields.get_mut(list.key) {
                items.push(list.items.value(*at).map_err(unprintable)?);
            }
        }
        fields.extend(self.marks.clone());
        Ok(fields.into())
    }
}

fn unprintable(error: serde_json::Error) -> Error {
    Error::new(ErrorKind::Internal, format!("The result can't be put as JSON: {error}."))
}
