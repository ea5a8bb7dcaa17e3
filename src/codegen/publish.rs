//! What hosts are shown: plain JSON Schema, and each tool's entry in `tools/list`.

use serde_json::{Map, Value, json};

use super::manifest::{Effect, Manifest, Schema, Tool};

/// Who a schema is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Validator,
    /// Every conversation pays for the catalog, so a model isn't told what it assumes anyway: that
    /// an object takes only its own keys, and that a count isn't negative.
    Model,
}

pub fn schema(manifest: &Manifest, of: &Schema, reader: Reader) -> Value {
    let inner = |it| schema(manifest, it, reader);
    let is_complete = reader == Reader::Validator;
    let (properties, others) = match &of.properties {
        Some(declared) => {
            let each = declared.iter().map(|(name, it)| (name.clone(), inner(it)));
            (Some(Value::Object(each.collect())), is_complete.then(|| json!(false)))
        }
        // A strict host sends only the keys that are declared, so an open object declares one for all.
        None if of.type_name() == "object" => (Some(json!({"_json": {"type": "string"}})), None),
        None => (None, None),
    };
    let minimum = if is_complete || of.maximum.is_some() { of.minimum } else { None };
    let keys = [
        ("type", Some(json!(of.type_name()))),
        ("description", of.description.clone().map(Value::from)),
        ("enum", manifest.words(of).map(Value::from)),
        // A flag that is off unless given needs no saying.
        ("default", of.default.clone().filter(|default| default != false)),
        ("minimum", minimum.map(Value::from)),
        ("maximum", of.maximum.map(Value::from)),
        ("items", of.items.as_deref().map(inner)),
        ("minItems", of.min_items.map(Value::from)),
        ("maxItems", of.max_items.map(Value::from)),
        ("properties", properties),
        ("required", (!of.required.is_empty()).then(|| json!(of.required))),
        ("additionalProperties", others),
    ];
    let present = keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Value::Object(present.collect::<Map<_, _>>())
}

/// With `Effect::Read`, a tool that can write is listed without the arguments that make it do so.
pub fn listing(manifest: &Manifest, tool: &Tool, effect: Effect) -> String {
    let mut input = manifest.full_input(tool);
    if effect == Effect::Read {
        input.properties.get_or_insert_default().retain(|_, property| !property.writes);
    }
    // The protocol assumes a tool that writes, destroys, isn't idempotent and reaches anywhere, and
    // ignores the second and third of those for a read. Only what differs is said.
    let mut annotations = match effect {
        Effect::Read => json!({"readOnlyHint": true}),
        Effect::Append => json!({"destructiveHint": false}),
        Effect::Overwrite => json!({}),
    };
    if effect != Effect::Read && tool.idempotent {
        annotations["idempotentHint"] = true.into();
    }
    annotations["openWorldHint"] = false.into();
    let mut listing = json!({
        "name": tool.name,
        "title": tool.title,
        "description": tool.description,
        "inputSchema": schema(manifest, &input, Reader::Model),
        "annotations": annotations,
    });
    if tool.always_load {
        listing["_meta"] = json!({"anthropic/alwaysLoad": true});
    }
    listing.to_string()
}
