//! `add` and `remove` of `update_node`. They edit a list as it is under the lock, so that two agents
//! who add to one list at the same time both keep their work.

use serde_json::Value;

use super::storable::drop_null_fields;
use crate::error::{Result, quoted, refuse};
use crate::model::canonical::same;
use crate::model::metadata::{PLAYLIST, REFS};
use crate::model::{Json, Object, Species, Word, playlist};

const PLATFORMS: &str = "platforms";
const STEPS: &str = "steps";

/// Applies `add` and `remove`, each of which holds items under the names of the node's lists.
/// Removing comes first, so that one call can replace an item.
pub(super) fn edit(node: &mut Object, remove: &Value, add: &Value) -> Result<()> {
    for name in remove.as_object().into_iter().flat_map(Object::keys) {
        remove_from(node, name, remove.list(name));
    }
    for name in add.as_object().into_iter().flat_map(Object::keys) {
        add.list(name).iter().try_for_each(|item| add_to(node, name, item.clone()))?;
    }
    Ok(())
}

fn remove_from(node: &mut Object, name: &str, items: &[Value]) {
    let stored = match name {
        PLATFORMS => node.get_mut(name),
        STEPS => node.get_mut("metadata").and_then(|metadata| metadata.get_mut(PLAYLIST)),
        _ => node.get_mut("metadata").and_then(|metadata| metadata.get_mut(name)),
    };
    match (name, stored) {
        (STEPS, Some(steps)) => playlist::detach(steps, |id| items.iter().any(|item| item == id)),
        (REFS, Some(Value::Array(refs))) => {
            refs.retain(|one| one.field("id").is_none_or(|id| !items.contains(id)));
        }
        (_, Some(Value::Array(list))) => list.retain(|one| !items.contains(one)),
        _ => {}
    }
}

fn add_to(node: &mut Object, name: &str, mut item: Value) -> Result<()> {
    if name == STEPS && node.text("species") != Some(Species::Flow.as_str()) {
        refuse!(
            InvalidArguments,
            "Only a flow has steps, so `add.steps` can't be used on this node."
        );
    }
    let list = match name {
        PLATFORMS => list_at(node, &[name])?,
        STEPS => list_at(node, &["metadata", PLAYLIST, "entries"])?,
        _ => list_at(node, &["metadata", name])?,
    };
    let is_there = match name {
        // A flow may well pass through one view twice.
        STEPS => false,
        REFS => {
            drop_null_fields(&mut item);
            has_ref(list, &item)?
        }
        _ => list.contains(&item),
    };
    if !is_there {
        list.push(item);
    }
    Ok(())
}

/// Another ref under the same id is refused, because either one would be lost otherwise.
fn has_ref(refs: &[Value], new: &Value) -> Result<bool> {
    let Some(id) = new.filled("id") else { return Ok(false) };
    let Some(stored) = refs.iter().find(|one| one.text("id") == Some(id)) else { return Ok(false) };
    let mut given = new.as_object().into_iter().flatten();
    if let Some((key, _)) = given.find(|(key, value)| !same(Some(value), stored.field(key))) {
        refuse!(
            InvalidArguments,
            "The node has a ref {} already, with another {}. Give the new one its own id or, to replace it, also name it in `remove.refs`.",
            quoted(id),
            quoted(key)
        );
    }
    Ok(true)
}

/// The list at a path, which is made if it is missing. Something else in its place is never overwritten.
fn list_at<'a>(node: &'a mut Object, path: &[&str]) -> Result<&'a mut Vec<Value>> {
    let mut holder = node;
    for (depth, key) in path.iter().enumerate() {
        let is_last = depth + 1 == path.len();
        let value = holder.entry(*key).or_insert(Value::Null);
        if value.is_null() {
            *value = if is_last { Value::Array(Vec::new()) } else { Object::new().into() };
        }
        match value {
            Value::Array(list) if is_last => return Ok(list),
            Value::Object(inner) if !is_last => holder = inner,
            _ => break,
        }
    }
    refuse!(
        InvalidArguments,
        "The node's `{}` is not a list, so nothing can be added. Set it with `patch`.",
        path.join(".")
    )
}
