//! Each tool's typed result, and the shapes that results share, generated from `tools.yaml`.
//!
//! They live down here so that the core fills them in itself, and no result is declared twice.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Edge, Event, Node, Project, args, words};
use crate::finding::Finding;

include!(concat!(env!("OUT_DIR"), "/generated/results.rs"));

/// A value that has one of two forms.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

/// A list that comes in pages. Its items are made when they are asked for, so a long list costs
/// only the page that is sent.
pub struct List<'a, T> {
    length: usize,
    item: Box<dyn Fn(usize) -> T + 'a>,
}

impl<'a, T> List<'a, T> {
    /// The list of what `item` makes of each source.
    pub fn of<S: 'a>(sources: Vec<S>, item: impl Fn(&S) -> T + 'a) -> Self {
        Self { length: sources.len(), item: Box::new(move |at| item(&sources[at])) }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn at(&self, index: usize) -> T {
        (self.item)(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        (0..self.length).map(&self.item)
    }
}

impl<T: Clone + 'static> List<'_, T> {
    fn first(self, limit: usize) -> List<'static, T> {
        self.iter().take(limit).collect()
    }
}

impl<'a, T: Clone + 'a> From<Vec<T>> for List<'a, T> {
    fn from(items: Vec<T>) -> Self {
        Self::of(items, T::clone)
    }
}

impl<'a, T: Clone + 'a> FromIterator<T> for List<'a, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<'a, T: Clone + 'a> Default for List<'a, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
