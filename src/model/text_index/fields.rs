//! Which texts of a node are searched, and how much each counts.

use crate::model::metadata::*;
use crate::model::{Json, Node, playlist};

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

    let mut add =
        |key, text: Option<_>| texts.extend(text.map(|it| (TextField::Metadata(key), it)));
    for key in [GHERKIN, CONTEXT, CONSEQUENCES, BLOCKED_BY] {
        add(key, fields.text(key));
    }
    for (_, note) in fields.object(PLATFORM_NOTES).into_iter().flatten() {
        add(PLATFORM_NOTES, note.as_str());
    }
    for reference in node.refs() {
        ["title", "id", "url"].iter().for_each(|key| add(REFS, reference.text(key)));
    }
    if let Some(steps) = fields.field(PLAYLIST) {
        playlist::walk(steps.list("entries"), &mut |step, _| add(PLAYLIST, step.text("label")));
    }
    texts
}
