//! Changing the project's fields, maps, products, stacks and code rules.

use serde_json::{Value, json};

use super::{Draft, notes, storable};
use crate::error::{Error, Result, quoted, refuse};
use crate::model::canonical::same;
use crate::model::code_link::{CodeRule, CodeStack};
use crate::model::project::{CODE_RULES, CODE_STACKS, MAPS, PRODUCTS, is_built_in_map};
use crate::model::{Json, Object, Project, args, results};

pub(crate) fn update_project(
    draft: &mut Draft,
    update: args::UpdateProject,
) -> Result<results::UpdateProject> {
    let old = draft.project().clone();
    for (index, map) in update.maps.iter().flatten().enumerate() {
        if is_built_in_map(&map.id) {
            let id = quoted(&map.id);
            refuse!(
                InvalidArguments,
                "{id} is a built-in map and can't be replaced. Choose another id."
            );
        }
        storable::require_map(index, &json!(map))?;
    }
    let mut rules = Vec::new();
    for (index, given) in update.code_rules.iter().flatten().enumerate() {
        let rule = match CodeRule::parse(&json!(given)) {
            Ok(rule) => rule,
            Err(cause) => refuse!(InvalidArguments, "code_rules[{index}] can't be used: {cause}."),
        };
        rule.compile()?;
        rules.push(rule);
    }

    let mut stacks = Vec::new();
    for (index, given) in update.code_stacks.iter().flatten().enumerate() {
        match CodeStack::parse(&json!(given)) {
            Ok(stack) => stacks.push(stack),
            Err(cause) => refuse!(InvalidArguments, "code_stacks[{index}] can't be used: {cause}."),
        }
    }

    let (mut new, mut fields, mut cleared) = (old.to_object(), Vec::new(), Vec::new());
    let texts = [
        ("title", update.title),
        ("description", update.description),
        ("version", update.version),
        ("root_node_id", update.root_node_id),
    ];
    for (key, text) in texts.into_iter().filter_map(|(key, text)| Some((key, text?))) {
        let clears = text.is_empty() && key != "title";
        let value = if clears { Value::Null } else { text.into() };
        if *old.field(key).unwrap_or_default() == value {
            continue;
        }
        fields.push(key.to_owned());
        new.insert(key.to_owned(), value);
        if clears {
            new.shift_remove(key);
            let was = quoted(old.text(key).unwrap_or_default());
            cleared.push(format!("The project's {key} was cleared. It was {was}."));
        }
    }
    let lists = [
        (STORED_RULES, json!(rules), update.remove_code_rules),
        (STORED_STACKS, json!(stacks), update.remove_code_stacks),
        (SAVED_MAPS, json!(update.maps), update.remove_maps),
        (DECLARED_PRODUCTS, json!(update.products), update.remove_products),
    ];
    for (definitions, put, remove) in lists {
        let (key, put) = (definitions.key, put.as_array().map_or(&[][..], Vec::as_slice));
        let list = Value::from(definitions.edited(&old, put, &remove.unwrap_or_default())?);
        if !same(Some(&list), Some(&old.stored(key).into())) {
            require_replaceable(&old, key)?;
            storable::require_loadable(&list)?;
            new.entry("metadata").or_insert(Value::Null)[key] = list;
            fields.push(format!("metadata.{key}"));
        }
    }
    let project = Project(new.into());
    if !fields.is_empty() {
        fields.sort();
        draft.set_project(project.clone(), &fields);
    }
    Ok(results::UpdateProject { project, note: notes::joined(cleared.into_iter()) })
}

/// One of the lists in the project's metadata whose items have ids.
struct Definitions {
    key: &'static str,
    /// What a message calls one item.
    noun: &'static str,
    /// The keys that a caller can give. Any others are another tool's, and outlive a replacement.
    known_keys: &'static [&'static str],
}

const SAVED_MAPS: Definitions =
    Definitions { key: MAPS, noun: "stored map", known_keys: args::UpdateProjectMapsItem::KEYS };
const DECLARED_PRODUCTS: Definitions = Definitions {
    key: PRODUCTS,
    noun: "product",
    known_keys: args::UpdateProjectProductsItem::KEYS,
};
const STORED_STACKS: Definitions =
    Definitions { key: CODE_STACKS, noun: "stack", known_keys: CodeStack::KEYS };
const STORED_RULES: Definitions = Definitions {
    key: CODE_RULES,
    noun: "code rule",
    known_keys: args::UpdateProjectCodeRulesItem::KEYS,
};

impl Definitions {
    /// The list without the removed ids, and with each of `put` in its id's place, or at the end.
    fn edited(&self, project: &Project, put: &[Value], remove: &[String]) -> Result<Vec<Value>> {
        let stored = project.stored(self.key);
        let ids = || stored.iter().filter_map(|entry| entry.text("id"));
        if let Some(unknown) = remove.iter().find(|id| !ids().any(|known| known == *id)) {
            return Err(Error::unknown(self.noun, unknown, ids()));
        }
        let mut list = stored.to_vec();
        list.retain(|entry| !remove.iter().any(|id| entry.text("id") == Some(id)));
        for entry in put {
            if entry.filled("id").is_none()
                || entry.text("title").is_some_and(|it| it.trim().is_empty())
            {
                refuse!(InvalidArguments, "A {} can't have a blank id or title.", self.noun);
            }
            match list.iter_mut().find(|existing| existing.text("id") == entry.text("id")) {
                Some(existing) => {
                    let mut unknown = existing.as_object().cloned().unwrap_or_default();
                    unknown.retain(|key, _| !self.known_keys.contains(&key.as_str()));
                    *existing = entry
                        .as_object()
                        .into_iter()
                        .flat_map(Object::clone)
                        .chain(unknown)
                        .collect();
                }
                None => list.push(entry.clone()),
            }
        }
        Ok(list)
    }
}

/// What we can't read as a list of `key` is still someone's data.
fn require_replaceable(project: &Project, key: &str) -> Result<()> {
    let metadata = project.field("metadata").unwrap_or_default();
    let list = metadata.field(key).unwrap_or(&Value::Null);
    if !(metadata.is_null() || metadata.is_object()) || !(list.is_null() || list.is_array()) {
        refuse!(
            InvalidMap,
            "project.metadata.{key} is not an array in an object, and would be overwritten. Mend it in the bundle first."
        );
    }
    Ok(())
}
