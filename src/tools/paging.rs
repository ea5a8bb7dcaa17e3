//! Keeps a result within the byte limit. A tool's long lists are paged as one sequence, and only
//! the items of the page are ever serialized.

use std::hash::{DefaultHasher, Hash};
use std::mem;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{Object, results};

/// A result with its long lists taken out. Their keys stay in `rest`, holding empty lists.
pub(super) struct Answer<'a> {
    pub rest: Value,
    lists: Vec<List<'a>>,
}

pub(super) struct List<'a> {
    key: &'static str,
    length: usize,
    items: Box<dyn Items + 'a>,
}

/// A list of any type of item.
trait Items {
    fn text(&self, at: usize) -> String;
    fn value(&self, at: usize) -> Value;
}

impl<T: Serialize> Items for results::List<'_, T> {
    fn text(&self, at: usize) -> String {
        serde_json::to_string(&self.at(at)).expect("every key of a result is a text")
    }

    fn value(&self, at: usize) -> Value {
        json!(self.at(at))
    }
}

impl<'a> List<'a> {
    /// `None` if this result has no such list.
    pub fn take<T: Serialize + Clone + 'a>(
        key: &'static str,
        field: Option<&mut results::List<'a, T>>,
    ) -> Option<Self> {
        let items = mem::take(field?);
        Some(Self { key, length: items.len(), items: Box::new(items) })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub offset: usize,
    pub limit: usize,
    pub max_bytes: usize,
}

impl<'a> Answer<'a> {
    pub fn new(rest: Value, lists: Vec<Option<List<'a>>>) -> Self {
        Self { rest, lists: lists.into_iter().flatten().collect() }
    }

    /// From a result that is JSON already.
    pub fn split(mut whole: Value, keys: &[&'static str]) -> Self {
        let take = |key: &&'static str| {
            let items = mem::take(whole.get_mut(*key)?.as_array_mut()?);
            List::take(key, Some(&mut results::List::from(items)))
        };
        let lists = keys.iter().map(take).collect();
        Self::new(whole, lists)
    }

    /// A digest of the lists' lengths and of the first `count` items, ready to take in more of them.
    pub fn digest(&self, count: usize) -> DefaultHasher {
        let mut digest = DefaultHasher::new();
        self.lists.iter().for_each(|list| list.length.hash(&mut digest));
        for (list, at) in self.sequence().take(count) {
            list.items.text(at).hash(&mut digest);
        }
        digest
    }

    fn sequence(&self) -> impl Iterator<Item = (&List<'a>, usize)> {
        self.lists.iter().flat_map(|list| (0..list.length).map(move |at| (list, at)))
    }

    /// The items that fit the window. It holds at least one, whatever that item's size.
    pub fn page(&self, Window { offset, limit, max_bytes }: Window) -> Page<'_> {
        let total: usize = self.lists.iter().map(|list| list.length).sum();
        let totals: Object =
            self.lists.iter().map(|list| (list.key.to_owned(), list.length.into())).collect();
        let marks_size = json!({"next_offset": total, "totals": totals}).to_string().len();
        let mut size = self.rest.to_string().len();

        let mut items: Vec<Item> = Vec::new();
        // How many items fit if the result also has to say that it was cut.
        let mut fit_with_marks = 1;
        for (list, at) in self.sequence().skip(offset).take(limit) {
            let text = list.items.text(at);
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
        Page { rest: &self.rest, items, marks, size }
    }
}

/// The part of an answer that one reply holds.
pub(crate) struct Page<'a> {
    rest: &'a Value,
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
        let fields = self.rest.as_object().into_iter().flatten().chain(&self.marks);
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

    pub fn to_value(&self) -> Value {
        let mut fields = self.rest.clone();
        for Item { list, at, .. } in &self.items {
            if let Some(Value::Array(items)) = fields.get_mut(list.key) {
                items.push(list.items.value(*at));
            }
        }
        self.marks.iter().for_each(|(key, mark)| fields[key] = mark.clone());
        fields
    }
}
