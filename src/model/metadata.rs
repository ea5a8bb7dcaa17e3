//! The keys of node metadata that the format gives a meaning, and the shape of each.

use serde_json::Value;

/// Declares each key's constant, and the shape that the Arkaik app needs its value to have.
macro_rules! keys {
    ($($name:ident = $key:literal $(as $shape:ident)?,)*) => {
        $(pub const $name: &str = $key;)*

        /// The keys that a caller sets, and so may misspell.
        pub(crate) const KNOWN: &[&str] = &[$($key),*];

        /// `None` for a key that is free-form.
        pub(crate) fn shape_of(key: &str) -> Option<ValueShape> {
            match key {
                $($($key => Some(ValueShape::$shape),)?)*
                _ => None,
            }
        }
    };
}

keys! {
    BLOCKED_BY = "blocked_by" as Text,
    CODE_NAMES = "code_names",
    CODE_PATHS = "code_paths",
    CONSEQUENCES = "consequences" as Text,
    CONTEXT = "context" as Text,
    DECIDED_AT = "decided_at" as Text,
    DECISION_STATUS = "decision_status" as Text,
    GHERKIN = "gherkin" as Text,
    PLATFORM_NOTES = "platformNotes" as TextsByKey,
    PLATFORM_SCREENSHOTS = "platformScreenshots" as TextsByKey,
    PLATFORM_STATUSES = "platformStatuses" as TextsByKey,
    PLAYLIST = "playlist" as Object,
    PRODUCT = "product" as Text,
    REFS = "refs" as Objects,
    STAGE = "stage" as Text,
    VALUES = "values" as Texts,
}

/// Only a rename or a merge of nodes sets this.
pub(crate) const PREVIOUS_IDS: &str = "previous_ids";

#[derive(Clone, Copy)]
pub(crate) enum ValueShape {
    Text,
    Object,
    TextsByKey,
    Texts,
    Objects,
}

impl ValueShape {
    pub fn fits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Text, Value::String(_)) | (Self::Object, Value::Object(_)) => true,
            (Self::TextsByKey, Value::Object(fields)) => fields.values().all(Value::is_string),
            (Self::Texts, Value::Array(items)) => items.iter().all(Value::is_string),
            (Self::Objects, Value::Array(items)) => items.iter().all(Value::is_object),
            _ => false,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "a string",
            Self::Object => "an object",
            Self::TextsByKey => "an object with a string for each platform",
            Self::Texts => "an array of strings",
            Self::Objects => "an array of objects",
        }
    }
}
