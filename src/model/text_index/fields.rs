//! Which texts of a node are searched, and how much each counts.

use serde_json::Value;

use crate::model::playlist::{BRANCHES, Entry};
use crate::model::{Json, Node, metadata};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextField {
    Id,
    Title,
    Description,
    /// With its key in the node's metadata.
    Metadata(&'static str),
}

impl TextField {
    pub fn key(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Title => "title",
            Self::Description => "description",
            Self::Metadata(key) => key,
        }
    }

    /// Whether a summary shows it, so that a hit in it needs no excerpt.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Id | Self::Title)
    }

    pub fn weight(self) -> f32 {
        match self {
            Self::Title => 3.0,
            Self::Id => 2.5,
            Self::Description => 1.0,
            Self::Metadata(_) => 0.7,
        }
    }
}

/// The id, the title and the description come first, in that order.
pub(crate) fn texts(node: &Node) -> Vec<(TextField, &str)> {
    let mut texts = vec![(TextField::Id, node.id()), (TextField::Title, node.title())];
    texts.extend(node.description().map(|text| (TextField::Description, text)));
    let Some(fields) = node.metadata() else { return texts };

    for key in [metadata::GHERKIN, metadata::CONTEXT, metadata::CONSEQUENCES, metadata::BLOCKED_BY]
    {
        texts.extend(fields.text(key).map(|text| (TextField::Metadata(key), text)));
    }
    if let Some(notes) = fields.object(metadata::PLATFORM_NOTES) {
        let notes = notes.values().filter_map(Value::as_str);
        texts.extend(notes.map(|text| (TextField::Metadata(metadata::PLATFORM_NOTES), text)));
    }
    for reference in node.refs() {
        for key in ["title", "id", "url"] {
            texts.extend(
                reference.text(key).map(|text| (TextField::Metadata(metadata::REFS), text)),
            );
        }
    }
    if let Some(playlist) = fields.field(metadata::PLAYLIST) {
        add_labels(playlist.list("entries"), &mut texts);
    }
    texts
}

fn add_labels<'a>(entries: &'a [Value], texts: &mut Vec<(TextField, &'a str)>) {
    for entry in entries {
        texts.extend(
            entry.text("label").map(|text| (TextField::Metadata(metadata::PLAYLIST), text)),
        );
        match Entry::of(entry) {
            Entry::Condition => {
                for branch in BRANCHES {
                    add_labels(entry.list(branch), texts);
                }
            }
            Entry::Junction(cases) => {
                for case in cases {
                    texts.extend(
                        case.text("label")
                            .map(|text| (TextField::Metadata(metadata::PLAYLIST), text)),
                    );
                    add_labels(case.list("entries"), texts);
                }
            }
            Entry::Names(_) | Entry::Unknown => {}
        }
    }
}
