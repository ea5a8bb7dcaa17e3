//! A tool's arguments as constants, from which repair, refusals and the CLI's flags are derived.

use crate::model::words::Vocabulary;

pub trait Shape {
    const FIELDS: &[Field];
}

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub help: &'static str,
    pub required: bool,
    /// As JSON text.
    pub default: Option<&'static str>,
    /// An empty text or list clears what is stored, instead of counting as not given.
    pub clears: bool,
    pub names_node: bool,
    /// The tool writes only when this is true.
    pub writes: bool,
    pub hosted_refusal: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Integer,
    Boolean,
    Word(&'static Vocabulary),
    List(&'static Kind),
    Object(&'static [Field]),
    FreeForm,
}

impl Kind {
    /// The kind of the item or the field that one step of a path leads to.
    pub fn step(self, step: &str) -> Option<Self> {
        match self {
            Self::List(item) => Some(*item),
            Self::Object(fields) => {
                fields.iter().find(|field| field.name == step).map(|field| field.kind)
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text | Self::Word(_) => "a string",
            Self::Integer => "a whole number",
            Self::Boolean => "true or false",
            Self::List(_) => "an array",
            Self::Object(_) | Self::FreeForm => "an object",
        }
    }
}
