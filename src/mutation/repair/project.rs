//! Fills in the project's fields that no tool sets, and makes every entity belong to the project.

use serde_json::{Value, json};

use super::entities::{IdCheck, Occurrence};
use crate::error::quoted;
use crate::model::event::PROJECT_UPDATED;
use crate::model::json::shown;
use crate::model::{Bundle, Event, Json, Project, Record, ids, time};
use crate::mutation::Draft;
use crate::validate::VIEW_CARD_VARIANTS;

impl Draft {
    pub(super) fn mend_project(&mut self, bundle: &mut Bundle) {
        let mut project = bundle.project.to_value();
        let mut fields = Vec::new();
        let mut fill = |key: &'static str, value: &str| {
            fields.push((key, format!("Set the project's missing `{key}` to {}.", quoted(value))));
            (key, Value::from(value))
        };
        let mut filled = Vec::new();
        if bundle.project.id().is_empty() {
            let used = bundle.nodes.iter().find_map(|node| node.filled("project_id"));
            let slug = ids::slug(bundle.project.filled("title").unwrap_or("Product"));
            filled.push(fill("id", used.unwrap_or(&slug)));
        }
        let now = time::format(self.now());
        for (key, other) in [("created_at", "updated_at"), ("updated_at", "created_at")] {
            if project.field(key).is_none_or(|value| value.is_null() || value == "") {
                filled.push(fill(key, project.filled(other).unwrap_or(&now)));
            }
        }
        for (key, value) in filled {
            project[key] = value;
        }
        if let Some(sentence) = mend_view_card_variant(&mut project) {
            fields.push(("metadata.view_card_variant", sentence));
        }
        for field in ["metadata.maps", "metadata.products", "metadata.code_rules"] {
            if let Some(Value::Array(list)) =
                project.pointer_mut(&format!("/{}", field.replace('.', "/")))
            {
                fields.extend(separate_items(field, list).into_iter().map(|said| (field, said)));
            }
        }
        if !fields.is_empty() {
            let (mut keys, sentences): (Vec<&str>, Vec<String>) = fields.into_iter().unzip();
            keys.sort_unstable();
            keys.dedup();
            self.record(Event::draft(PROJECT_UPDATED, json!({"fields": keys})));
            self.repair_log().done.extend(sentences);
            bundle.project = Project::from(project);
        }
        self.set_project_ids(bundle);
    }

    fn set_project_ids(&mut self, bundle: &mut Bundle) {
        let id = bundle.project.id();
        let nodes = bundle.nodes.iter_mut().map(|node| &mut node.0);
        let entities = nodes.chain(bundle.edges.iter_mut().map(|edge| &mut edge.0));
        let mut count = 0;
        for entity in entities.filter(|entity| entity.text("project_id") != Some(id)) {
            *entity = entity.with("project_id", id);
            count += 1;
        }
        if count > 0 {
            self.tell(format!(
                "Set `project_id` to {} on {count} of the nodes and edges.",
                quoted(id)
            ));
        }
    }
}

/// Of two equal items with one id, one goes. Of two different ones the later takes a free id.
fn separate_items(field: &str, list: &mut Vec<Value>) -> Vec<String> {
    let records: Vec<Record> = list.drain(..).map(Record::from).collect();
    let mut check = IdCheck::new(records.iter().filter_map(|item| item.filled("id")));
    let mut done = Vec::new();
    for item in &records {
        let id = item.text("id").unwrap_or_default();
        match check.next(item) {
            Occurrence::First => list.push(item.to_value()),
            Occurrence::Copy => {
                done.push(format!("Removed a second copy of {} from `{field}`.", quoted(id)))
            }
            Occurrence::SameId => {
                let free = check.free_id(id);
                done.push(format!(
                    "Gave the second {} in `{field}` the id {}.",
                    quoted(id),
                    quoted(&free)
                ));
                list.push(item.with("id", free).to_value());
            }
        }
    }
    done
}

/// The setting only chooses how the app draws a card, so without it the app's default applies.
fn mend_view_card_variant(project: &mut Value) -> Option<String> {
    const KEY: &str = "view_card_variant";
    let metadata = project.get_mut("metadata")?.as_object_mut()?;
    let stored = metadata.get(KEY).filter(|it| VIEW_CARD_VARIANTS.iter().all(|word| it != word))?;
    let typed = stored.as_str().unwrap_or_default().trim();
    let was = shown(Some(stored));
    if let Some(meant) =
        VIEW_CARD_VARIANTS.into_iter().find(|word| word.eq_ignore_ascii_case(typed))
    {
        metadata.insert(KEY.to_owned(), meant.into());
        return Some(format!("Changed the project's `{KEY}` from {was} to `{meant}`."));
    }
    metadata.shift_remove(KEY);
    Some(format!("Removed the project's `{KEY}`, which was {was}."))
}
