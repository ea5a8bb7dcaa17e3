//! The kinds of change that a remedy is made of.

use serde_json::json;

use crate::model::args::{
    Fix, UpdateNode, UpdateNodeAdd, UpdateNodePatch, UpdateNodeRemove, UpdateProject,
};
use crate::model::code_link::CodeRule;
use crate::model::metadata::PLATFORM_STATUSES;
use crate::model::{Object, Platform, Status, Word};

/// An empty list is left out of a change.
pub(super) fn listed(texts: &[impl ToString]) -> Option<Vec<String>> {
    if texts.is_empty() { None } else { Some(texts.iter().map(ToString::to_string).collect()) }
}

pub(in crate::code) fn added(paths: &[&str], names: &[&str]) -> Option<UpdateNodeAdd> {
    Some(UpdateNodeAdd {
        code_paths: listed(paths),
        code_names: listed(names),
        ..UpdateNodeAdd::new()
    })
}

pub(in crate::code) fn removed(paths: &[&str], names: &[&str]) -> Option<UpdateNodeRemove> {
    let remove = UpdateNodeRemove {
        code_paths: listed(paths),
        code_names: listed(names),
        ..UpdateNodeRemove::new()
    };
    if paths.is_empty() && names.is_empty() { None } else { Some(remove) }
}

pub(super) fn link(id: &str, paths: &[&str], names: &[&str]) -> Fix {
    UpdateNode { add: added(paths, names), ..UpdateNode::new(id) }.into()
}

pub(super) fn unlink(id: &str, paths: &[&str], names: &[&str]) -> Fix {
    UpdateNode { remove: removed(paths, names), ..UpdateNode::new(id) }.into()
}

pub(super) fn follow(id: &str, from: &str, to: &str) -> Fix {
    UpdateNode { remove: removed(&[from], &[]), add: added(&[to], &[]), ..UpdateNode::new(id) }
        .into()
}

pub(super) fn title(title: String) -> UpdateNodePatch {
    UpdateNodePatch { title: Some(title), ..UpdateNodePatch::new() }
}

pub(super) fn set_status(id: &str, status: Status) -> Fix {
    let patch = UpdateNodePatch { status: Some(status), ..UpdateNodePatch::new() };
    UpdateNode { patch: Some(patch), ..UpdateNode::new(id) }.into()
}

pub(super) fn set_status_on(id: &str, platform: Platform, status: Status) -> UpdateNode {
    let statuses = (PLATFORM_STATUSES.to_owned(), json!({platform.as_str(): status}));
    let metadata = Some(Object::from_iter([statuses]));
    let patch = UpdateNodePatch { metadata, ..UpdateNodePatch::new() };
    UpdateNode { patch: Some(patch), ..UpdateNode::new(id) }
}

pub(super) fn store_rules<'a>(rules: impl Iterator<Item = &'a CodeRule>) -> Fix {
    UpdateProject { code_rules: Some(rules.map(Into::into).collect()), ..UpdateProject::new() }
        .into()
}
