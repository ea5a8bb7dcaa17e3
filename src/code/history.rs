//! An earlier state of the code, which tells what today's can't: that a node had an item, that a
//! handler had another path, or that a blind spot is too old to hide an edge.

use std::cell::OnceCell;

use super::link::Links;
use super::{Base, Index, Workspace};
use crate::error::Result;
use crate::model::Graph;

pub(super) struct History<'a> {
    pub workspace: &'a dyn Workspace,
    now: &'a Index,
    has_base: bool,
    earlier: OnceCell<Option<Earlier>>,
}

pub(super) struct Earlier {
    pub base: Base,
    /// What today's stacks and rules find there.
    pub index: Index,
}

impl<'a> History<'a> {
    /// The earlier state is the base, if one is named.
    pub fn new(workspace: &'a dyn Workspace, now: &'a Index, base: Option<&str>) -> Result<Self> {
        let mut history =
            Self { workspace, now, has_base: base.is_some(), earlier: OnceCell::new() };
        if let Some(revision) = base {
            history.earlier = Some(history.at(revision)?).into();
        }
        Ok(history)
    }

    pub fn base(&self) -> Option<&Earlier> {
        if self.has_base { self.earlier() } else { None }
    }

    /// The base's map against the base's code. A hosted map has no revisions, so today's stands in.
    pub fn base_against_its_map<'b>(&'b self, today: &'b Graph) -> Option<Links<'b>> {
        let Earlier { base, index } = self.base()?;
        Some(Links::new(base.map.as_ref().map_or(today, |map| map.graph()), index))
    }

    /// Without a base, it is the commit that last changed the map. That is read when it is first needed.
    pub fn earlier(&self) -> Option<&Earlier> {
        let last_mapped = || self.at(&self.workspace.last_commit_of_map()?).ok();
        self.earlier.get_or_init(last_mapped).as_ref()
    }

    fn at(&self, revision: &str) -> Result<Earlier> {
        let base = self.workspace.base(revision, self.now)?;
        Ok(Earlier { index: self.now.at(&base)?, base })
    }
}
