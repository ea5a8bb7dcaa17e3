//! The keys of node metadata that the format gives a meaning, and the shape of each.

use super::shape::Expected::{self, Fields, List, Table, Text};

const OBJECT: Expected = Fields(&[]);
pub(super) const TEXTS: Expected = List(&Text);

/// Declares each key's constant, and the shape that the Arkaik app needs its value to have.
macro_rules! keys {
    ($($name:ident = $key:literal $(as $shape:expr)?,)*) => {
        $(pub const $name: &str = $key;)*

        /// The keys that a caller sets, and so may misspell.
        pub(crate) const KNOWN: &[&str] = &[$($key),*];

        /// `None` for a key that is free-form.
        pub(crate) fn shape_of(key: &str) -> Option<Expected> {
            match key {
                $($($key => Some($shape),)?)*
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
    PLATFORM_NOTES = "platformNotes" as Table(&Text),
    PLATFORM_SCREENSHOTS = "platformScreenshots" as Table(&Text),
    PLATFORM_STATUSES = "platformStatuses" as Table(&Text),
    PLAYLIST = "playlist" as OBJECT,
    PRODUCT = "product" as Text,
    REFS = "refs" as List(&OBJECT),
    STAGE = "stage" as Text,
    TEST_NAMES = "test_names",
    VALUES = "values" as TEXTS,
}

/// Only a rename or a merge of nodes sets this.
pub(crate) const PREVIOUS_IDS: &str = "previous_ids";
/// On a hosted map, the targets of a node's edges that left with the code, and may come back with it.
pub(crate) const CODE_DROPPED: &str = "code_dropped";
