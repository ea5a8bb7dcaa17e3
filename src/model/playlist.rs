//! A flow's playlist: views and sub-flows in order, with conditions and junctions that branch.

use serde_json::Value;

use super::Json;

pub(crate) struct Reference<'a> {
    pub id: &'a str,
    pub is_flow: bool,
}

pub(crate) enum Entry<'a> {
    /// A view or a flow, and the key that holds its id.
    Names(&'static str),
    Condition,
    Junction(&'a [Value]),
    Unknown,
}

pub(crate) const BRANCHES: [&str; 2] = ["if_true", "if_false"];

impl<'a> Entry<'a> {
    pub fn of(entry: &'a Value) -> Self {
        match entry.text("type") {
            Some("view") => Self::Names("view_id"),
            Some("flow") => Self::Names("flow_id"),
            Some("condition") => Self::Condition,
            Some("junction") => Self::Junction(entry.list("cases")),
            _ => Self::Unknown,
        }
    }
}

pub(crate) fn references(playlist: &Value) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    walk(playlist.list("entries"), &mut |_, reference| found.extend(reference));
    found
}

/// Shows `visit` each entry and each case of a junction, in order, with the node that it names.
pub(crate) fn walk<'a>(
    entries: &'a [Value],
    visit: &mut impl FnMut(&'a Value, Option<Reference<'a>>),
) {
    for entry in entries {
        let kind = Entry::of(entry);
        let key = if let Entry::Names(key) = kind { Some(key) } else { None };
        let id = key.and_then(|key| entry.text(key));
        visit(entry, id.map(|id| Reference { id, is_flow: key == Some("flow_id") }));
        match kind {
            Entry::Condition => BRANCHES.iter().for_each(|key| walk(entry.list(key), visit)),
            Entry::Junction(cases) => cases.iter().for_each(|case| {
                visit(case, None);
                walk(case.list("entries"), visit);
            }),
            Entry::Names(_) | Entry::Unknown => {}
        }
    }
}

/// Takes out every entry that names one of the nodes. Branches stay, even when that empties them.
pub(crate) fn detach(playlist: &mut Value, is_gone: impl Fn(&str) -> bool) {
    retain_references(playlist, "entries", &mut |id| !is_gone(id));
}

/// Gives every view and flow entry its `new_id`.
pub(crate) fn redirect(playlist: &mut Value, new_id: impl Fn(&str) -> String) {
    retain_references(playlist, "entries", &mut |id| {
        *id = new_id(id);
        true
    });
}

/// Shows `keep` the id of each view and flow entry below `key`. It may change the id.
fn retain_references(holder: &mut Value, key: &str, keep: &mut dyn FnMut(&mut String) -> bool) {
    let Some(Value::Array(entries)) = holder.get_mut(key) else { return };
    entries.retain_mut(|entry| {
        match Entry::of(entry) {
            Entry::Names(key) => {
                if let Some(Value::String(id)) = entry.get_mut(key) {
                    return keep(id);
                }
            }
            Entry::Condition => {
                for branch in BRANCHES {
                    retain_references(entry, branch, keep);
                }
            }
            Entry::Junction(_) => {
                for case in
                    entry.get_mut("cases").and_then(Value::as_array_mut).into_iter().flatten()
                {
                    retain_references(case, "entries", keep);
                }
            }
            Entry::Unknown => {}
        }
        true
    });
}
