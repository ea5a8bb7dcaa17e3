//! Notices when a page continues a list that is no longer the one that the page before was cut from.

use std::collections::VecDeque;

use serde_json::Value;

/// A caller reads only a few lists at a time.
const MOST_KEPT: usize = 32;

pub(super) const CHANGED: &str = "The list has changed since the previous page, so this one may skip or repeat entries. Start again without `offset` to be sure.";

#[derive(Default)]
pub(super) struct Bookmarks(VecDeque<Bookmark>);

struct Bookmark {
    question: Question,
    offset: usize,
    /// Of the list's length, and of its items before `offset`.
    digest: u64,
}

/// A tool and its arguments, apart from those of paging.
#[derive(Clone, PartialEq)]
pub(super) struct Question(&'static str, Value);

impl Question {
    pub fn new(tool: &'static str, arguments: &Value) -> Self {
        let mut fields = arguments.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| key != "offset" && key != "limit");
        Self(tool, fields.into())
    }
}

impl Bookmarks {
    pub(super) fn digest(&self, question: &Question, offset: usize) -> Option<u64> {
        let mut newest_first = self.0.iter().rev();
        newest_first.find(|it| it.offset == offset && it.question == *question).map(|it| it.digest)
    }

    pub(super) fn add(&mut self, question: Question, offset: usize, digest: u64) {
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(Bookmark { question, offset, digest });
    }
}
