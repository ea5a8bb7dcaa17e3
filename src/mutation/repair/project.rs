//! Fills in the project's fields that no tool sets, and makes every entity belong to the project.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::entities::take_free;
use crate::error::quoted;
use crate::model::event::PROJECT_UPDATED;
use crate::model::json::shown;
use crate::model::project::{CODE_RULES, CODE_STACKS, MAPS, PRODUCTS};
use crate::model::{Bundle, Event, Json, Occurrence, Project, Record, ids, occurrences, time};
use crate::mutation::Draft;
use crate::validate::VIEW_CARD_VARIANTS;

impl Draft {
    pub(super) fn mend_project(&mut self, bundle: &mut Bundle) {
        let mut project = bundle.project.to_value();
        // Each change, as the field that it is to and a sentence about it.
        let mut changes = Vec::new();
        let used_id = bundle.nodes.iter().find_map(|node| node.filled("project_id"));
        let slug = ids::slug(bundle.project.filled("title").unwrap_or("Product"));
        let now = time::format(self.now());
        let stand_ins = [
            ("id", used_id.unwrap_or(&slug)),
            ("created_at", bundle.project.filled("updated_at").unwrap_or(&now)),
            ("updated_at", bundle.project.filled("created_at").unwrap_or(&now)),
        ];
        for (key, value) in stand_ins {
            let is_blank = project.field(key).is_none_or(|it| it.is_null() || it == "");
            if is_blank || (key == "id" && bundle.project.id().is_empty()) {
                project[key] = value.into();
                let sentence = format!("Set the project's missing `{key}` to {}.", quoted(value));
                changes.push((key.to_owned(), sentence));
            }
        }
        let mended = mend_view_card_variant(&mut project);
        changes.extend(mended.map(|said| ("metadata.view_card_variant".to_owned(), said)));
        for key in [MAPS, PRODUCTS, CODE_RULES, CODE_STACKS] {
            if let Some(Value::Array(list)) = project.pointer_mut(&format!("/metadata/{key}")) {
                let field = format!("metadata.{key}");
                changes
                    .extend(separate_items(&field, list).into_iter().map(|it| (field.clone(), it)));
            }
        }
        if !changes.is_empty() {
            let (fields, sentences): (BTreeSet<String>, Vec<String>) = changes.into_iter().unzip();
            self.record(Event::draft(PROJECT_UPDATED, json!({"fields": fields})));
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
            let id = quoted(id);
            self.tell(format!("Set `project_id` to {id} on {count} of the nodes and edges."));
        }
    }
}

fn separate_items(field: &str, list: &mut Vec<Value>) -> Vec<String> {
    let records: Vec<Record> = list.drain(..).map(Record::from).collect();
    let mut taken = records.iter().filter_map(|item| item.text("id")).map(str::to_owned).collect();
    let mut done = Vec::new();
    for (item, occurrence) in records.iter().zip(occurrences(&Vec::from_iter(&records))) {
        let id = item.text("id").unwrap_or_default();
        let old = quoted(id);
        match occurrence {
            _ if item.filled("id").is_none() => list.push(item.to_value()),
            Occurrence::First => list.push(item.to_value()),
            Occurrence::Copy => {
                done.push(format!("Removed a second copy of {old} from `{field}`."))
            }
            Occurrence::SameId => {
                let free = take_free(&mut taken, id);
                done.push(format!("Gave the second {old} in `{field}` the id {}.", quoted(&free)));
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
