//! Changing the project's fields, maps, products and code rules.

use serde_json::{Value, json};

use super::{Draft, storable};
use crate::error::{Error, Result, quoted, refuse};
use crate::model::args::{
    UpdateProject, UpdateProjectCodeRulesItem, UpdateProjectMapsItem, UpdateProjectProductsItem,
};
use crate::model::canonical::same;
use crate::model::code_link::CodeRule;
use crate::model::event::PROJECT_UPDATED;
use crate::model::project::{CODE_RULES, MAPS, PRODUCTS, is_built_in_map};
use crate::model::{Event, Json, Object, Project, results};

impl Draft {
    pub fn update_project(&mut self, update: UpdateProject) -> Result<results::UpdateProject> {
        let old = self.project().clone();
        if let Some(map) = update.maps.iter().flatten().find(|map| is_built_in_map(&map.id)) {
            refuse!(
                InvalidArguments,
                "{} is a built-in map and can't be replaced. Choose another id.",
                quoted(&map.id)
            );
        }
        let optional = |text: String| if text.is_empty() { Value::Null } else { text.into() };
        let given = [
            ("title", update.title.map(Value::from)),
            ("description", update.description.map(optional)),
            ("version", update.version.map(optional)),
            ("root_node_id", update.root_node_id.map(optional)),
        ];
        let mut patch: Object =
            given.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
        patch.retain(|key, value| *old.field(key).unwrap_or_default() != *value);
        let mut fields: Vec<String> = patch.keys().cloned().collect();

        let mut metadata = old.metadata().cloned().unwrap_or_default();
        for (index, map) in update.maps.iter().flatten().enumerate() {
            storable::require_map(index, &json!(map))?;
        }
        let mut rules = Vec::new();
        for (index, given) in update.code_rules.iter().flatten().enumerate() {
            let rule = match CodeRule::parse(&json!(given)) {
                Ok(rule) => rule,
                Err(cause) => {
                    refuse!(InvalidArguments, "code_rules[{index}] can't be used: {cause}.")
                }
            };
            rule.compile()?;
            rules.push(rule);
        }
        let lists = [
            (STORED_RULES, json!(rules), update.remove_code_rules),
            (SAVED_MAPS, json!(update.maps), update.remove_maps),
            (DECLARED_PRODUCTS, json!(update.products), update.remove_products),
        ];
        for (definitions, put, remove) in lists {
            let (key, put) = (definitions.key, put.as_array().map_or(&[][..], Vec::as_slice));
            let list = Value::from(definitions.edited(&old, put, &remove.unwrap_or_default())?);
            if !same(Some(&list), Some(&old.stored(key).into())) {
                require_replaceable(&old, key)?;
                storable::require_loadable(&list)?;
                metadata.insert(key.to_owned(), list);
                patch.insert("metadata".to_owned(), metadata.clone().into());
                fields.push(format!("metadata.{key}"));
            }
        }
        if patch.is_empty() {
            return Ok(results::UpdateProject { project: old, note: None });
        }

        let mut new = old.to_object();
        new.extend(patch.clone());
        new.retain(|key, _| !patch.field(key).is_some_and(Value::is_null));
        let project = Project(new.into());
        fields.sort();
        let cleared = patch.iter().filter(|(_, value)| value.is_null()).map(|(key, _)| {
            format!(
                "The project's {key} was cleared. It was {}.",
                quoted(old.text(key).unwrap_or_default())
            )
        });
        let note = cleared.reduce(|all, next| format!("{all} {next}"));
        self.set_project(project.clone());
        self.record(Event::draft(PROJECT_UPDATED, json!({"fields": fields})));
        Ok(results::UpdateProject { project, note })
    }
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
    Definitions { key: MAPS, noun: "stored map", known_keys: UpdateProjectMapsItem::KEYS };
const DECLARED_PRODUCTS: Definitions =
    Definitions { key: PRODUCTS, noun: "product", known_keys: UpdateProjectProductsItem::KEYS };
const STORED_RULES: Definitions = Definitions {
    key: CODE_RULES,
    noun: "code rule",
    known_keys: UpdateProjectCodeRulesItem::KEYS,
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
                Some(existing) => *existing = self.replaced(existing, entry),
                None => list.push(entry.clone()),
            }
        }
        Ok(list)
    }

    fn replaced(&self, old: &Value, new: &Value) -> Value {
        let mut fields = old.as_object().cloned().unwrap_or_default();
        fields.retain(|key, _| !self.known_keys.contains(&key.as_str()));
        let mut replaced = new.as_object().cloned().unwrap_or_default();
        replaced.extend(fields);
        replaced.into()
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
