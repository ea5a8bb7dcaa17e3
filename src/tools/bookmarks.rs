//! Notices when a page continues a list that is no longer the one that the page before was cut from.

use indexmap::IndexMap;

use super::Call;
use crate::model::Object;

/// A caller reads only a few lists at a time.
const MOST_KEPT: usize = 32;

pub(super) const CHANGED: &str = "The list has changed since the previous page, so this one may skip or repeat entries. Start again without `offset` to be sure.";

/// For a tool, its own arguments and an offset, a digest of the lists' lengths and of the items before it.
#[derive(Default)]
pub(super) struct Bookmarks(IndexMap<(&'static str, Object, usize), u64>);

impl Bookmarks {
    pub fn digest(&self, call: &Call, offset: usize) -> Option<u64> {
        self.0.get(&key(call, offset)).copied()
    }

    pub fn add(&mut self, call: &Call, offset: usize, digest: u64) {
        self.0.shift_insert(0, key(call, offset), digest);
        self.0.truncate(MOST_KEPT);
    }
}

fn key(call: &Call, offset: usize) -> (&'static str, Object, usize) {
    let mut arguments = call.arguments.as_object().cloned().unwrap_or_default();
    arguments.retain(|key, _| key != "offset" && key != "limit");
    (call.tool.name, arguments, offset)
}
