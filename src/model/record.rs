//! The JSON of one entity, shared between snapshots.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::table::{Slot, Table, TableRow};
use super::{Object, canonical};

/// An object, as a row of a table. Cloning shares it.
#[derive(Clone)]
pub struct Record(Stored);

#[derive(Clone)]
enum Stored {
    Row(Arc<Table>, TableRow),
    /// Something else where an object is due, kept so that the validator can point at it.
    Other(Arc<Value>),
}

impl Record {
    pub(super) fn in_table(table: Arc<Table>, row: TableRow) -> Self {
        Self(Stored::Row(table, row))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.0, Stored::Row(..))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = (&str, Slot<'_>)> {
        static EMPTY: Table = Table::EMPTY;
        match &self.0 {
            Stored::Row(table, row) => table.fields(row),
            Stored::Other(_) => EMPTY.fields(&(0..0)),
        }
    }

    pub fn to_object(&self) -> Object {
        self.fields().map(|(key, value)| (key.to_owned(), value.to_value().into_owned())).collect()
    }

    pub fn to_value(&self) -> Value {
        match &self.0 {
            Stored::Row(..) => self.to_object().into(),
            Stored::Other(value) => Value::clone(value),
        }
    }

    /// A copy with one field set. A new key goes last.
    pub fn with(&self, key: &str, value: impl Into<Value>) -> Self {
        let mut object = self.to_object();
        object.insert(key.to_owned(), value.into());
        object.into()
    }

    /// An object written with `json!`, in which `null` marks an optional field that is absent.
    pub fn without_nulls(value: Value) -> Self {
        let Value::Object(mut object) = value else { return value.into() };
        object.retain(|_, value| !value.is_null());
        object.into()
    }
}

/// The forgiving reads of [`Json`](super::Json).
impl Record {
    /// It and its callers are inlined, so that comparing with a constant key takes an instruction
    /// or two.
    #[inline(always)]
    fn slot(&self, key: &str) -> Option<Slot<'_>> {
        match &self.0 {
            Stored::Row(table, row) => table.get(row, key),
            Stored::Other(_) => None,
        }
    }

    /// A text is copied for this, so a loop over the whole map should ask for `text`.
    pub fn field(&self, key: &str) -> Option<Cow<'_, Value>> {
        self.slot(key).map(Slot::to_value)
    }

    #[inline(always)]
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.slot(key)? {
            Slot::Text(text) => Some(text),
            Slot::Other(_) => None,
        }
    }

    /// A field that is not a text.
    #[inline(always)]
    pub fn nested(&self, key: &str) -> Option<&Value> {
        match self.slot(key)? {
            Slot::Text(_) => None,
            Slot::Other(value) => Some(value),
        }
    }

    pub fn filled(&self, key: &str) -> Option<&str> {
        self.text(key).filter(|text| !text.trim().is_empty())
    }

    #[inline]
    pub fn object(&self, key: &str) -> Option<&Object> {
        self.nested(key)?.as_object()
    }

    #[inline]
    pub fn list(&self, key: &str) -> &[Value] {
        self.nested(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.list(key).iter().filter_map(Value::as_str)
    }
}

/// How an entity stands to those before it in a list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occurrence {
    First,
    /// It equals an earlier entity.
    Copy,
    /// It has an earlier entity's id, but differs from it.
    SameId,
}

/// The occurrence of each entity. Contents are compared only among the few that share an id.
pub(crate) fn occurrences<E: Deref<Target = Record>>(
    list: &[E],
) -> impl Iterator<Item = Occurrence> {
    let fingerprint = |entity: &E| canonical::fingerprint(&entity.to_value());
    let mut first_with_id = HashMap::with_capacity(list.len());
    let mut contents = HashSet::default();
    list.iter().map(move |entity| {
        let id = entity.text("id").unwrap_or_default();
        let Some(uncompared) = first_with_id.get_mut(id) else {
            first_with_id.insert(id, Some(entity));
            return Occurrence::First;
        };
        contents.extend(Option::take(uncompared).map(fingerprint));
        if contents.insert(fingerprint(entity)) { Occurrence::SameId } else { Occurrence::Copy }
    })
}

impl From<Object> for Record {
    fn from(object: Object) -> Self {
        let mut table = Table::default();
        let mut row = table.start_row();
        for (key, value) in object {
            let (key, content) = (table.add_key(key), table.add_value(value));
            table.add_cell(&mut row, key, content);
        }
        Self::in_table(Arc::new(table), row)
    }
}

impl From<Value> for Record {
    fn from(value: Value) -> Self {
        match value {
            Value::Object(object) => object.into(),
            other => Self(Stored::Other(Arc::new(other))),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Stored::Row(..) => serializer.collect_map(self.fields()),
            Stored::Other(value) => value.serialize(serializer),
        }
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_value().fmt(formatter)
    }
}

/// Declares a kind of entity: a `Record` with accessors of its own. Each `accessor = "key"` reads
/// a text that the entity should have, and is empty if it doesn't. Each `optional` one reads the text
/// under its own name, if there is one.
macro_rules! entity {
    ($name:ident: $($accessor:ident = $key:literal),* $(; optional: $($optional:ident),*)?) => {
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $crate::model::Record);

        impl $name {
            $(pub fn $accessor(&self) -> &str {
                self.text($key).unwrap_or_default()
            })*

            $($(pub fn $optional(&self) -> Option<&str> {
                self.text(stringify!($optional))
            })*)?
        }

        impl std::ops::Deref for $name {
            type Target = $crate::model::Record;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl From<$crate::model::Record> for $name {
            fn from(record: $crate::model::Record) -> Self {
                Self(record)
            }
        }

        impl From<serde_json::Value> for $name {
            fn from(value: serde_json::Value) -> Self {
                Self(value.into())
            }
        }
    };
}
pub(crate) use entity;
