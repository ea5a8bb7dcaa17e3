//! Keeps a result within the byte limit. A tool's long lists are paged as one sequence, and only
//! the items of the page are ever serialized.

use std::mem;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, Result};
use crate::model::Object;

/// A result with its long lists taken out. Their keys stay in `rest`, holding empty lists.
pub(super) struct Answer<'a> {
    pub rest: Object,
    lists: Vec<List<'a>>,
}

pub(super) struct List<'a> {
    key: &'static str,
    length: usize,
    item: Box<dyn Fn(usize) -> serde_json::Result<String> + 'a>,
}

/// A field of a result that can be paged.
pub(super) trait Pageable<T> {
    fn items(&mut self) -> Option<&mut Vec<T>>;
}

impl<T> Pageable<T> for Vec<T> {
    fn items(&mut self) -> Option<&mut Vec<T>> {
        Some(self)
    }
}

impl<T> Pageable<T> for Option<Vec<T>> {
    fn items(&mut self) -> Option<&mut Vec<T>> {
        self.as_mut()
    }
}

impl<'a> List<'a> {
    /// `None` if this result has no such list.
    pub fn take<T: Serialize + 'a>(
        key: &'static str,
        field: &mut impl Pageable<T>,
    ) -> Option<Self> {
        let items = mem::take(field.items()?);
        Some(Self {
            key,
            length: items.len(),
            item: Box::new(move |at| serde_json::to_string(&items[at])),
        })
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
        let lists =
            keys.iter().map(|key| List::take(key, whole.get_mut(*key)?.as_array_mut()?)).collect();
        Self::new(whole, lists)
    }

    /// The page as compact JSON. It holds at least one item, whatever that item's size.
    pub fn page(&self, window: Window) -> Result<String> {
        self.serialized(window)
            .map_err(|error| Error::new(format!("The result can't be put as JSON: {error}.")))
    }

    fn serialized(
        &self,
        Window { offset, limit, max_bytes }: Window,
    ) -> serde_json::Result<String> {
        let total: usize = self.lists.iter().map(|list| list.length).sum();
        let totals: Object =
            self.lists.iter().map(|list| (list.key.to_owned(), list.length.into())).collect();
        let marks = json!({"next_offset": total, "totals": totals}).to_string().len();
        let mut size = serde_json::to_string(&self.rest)?.len();

        let sequence =
            self.lists.iter().flat_map(|list| (0..list.length).map(move |at| (list, at)));
        let mut taken: Vec<(&str, String)> = Vec::new();
        // How many items fit if the result also has to say that it was cut.
        let mut fit_with_marks = 1;
        for (list, at) in sequence.skip(offset).take(limit) {
            let item = (list.item)(at)?;
            size += item.len() + usize::from(taken.last().is_some_and(|(key, _)| *key == list.key));
            if size > max_bytes && !taken.is_empty() {
                break;
            }
            taken.push((list.key, item));
            if size.saturating_add(marks) <= max_bytes {
                fit_with_marks = taken.len();
            }
        }
        let is_cut = taken.len() < total;
        if is_cut {
            taken.truncate(fit_with_marks);
        }

        let whole = self.rest.iter().map(|(key, value)| (key.as_str(), value.to_string()));
        let mut parts: IndexMap<&str, String> = whole.collect();
        for page in taken.chunk_by(|a, b| a.0 == b.0) {
            let items: Vec<&str> = page.iter().map(|(_, item)| item.as_str()).collect();
            parts.insert(page[0].0, format!("[{}]", items.join(",")));
        }
        let end = offset.saturating_add(taken.len());
        parts.extend((end < total).then(|| ("next_offset", end.to_string())));
        parts.extend(is_cut.then(|| ("totals", json!(totals).to_string())));
        let fields: Vec<String> =
            parts.iter().map(|(key, text)| format!("{}:{text}", json!(key))).collect();
        Ok(format!("{{{}}}", fields.join(",")))
    }
}
