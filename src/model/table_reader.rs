//! The quick way to parse entities: straight into a table, without a `Value` for each.
//!
//! It takes only plain objects, which have few keys and none of them twice. Where it fails, parse a
//! `Value` and convert that.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::Record;
use super::parse::ValueReader;
use super::table::{KeyIndex, Table, TableRow, ValueIndex};

/// Past this, comparing each key with all the earlier ones would be slow.
const MOST_PLAIN_FIELDS: usize = 64;
/// Enough for every order of every choice of platforms.
const MOST_SHARED_LISTS: usize = 16;

/// As a seed, it reads one entity.
#[derive(Default)]
pub(super) struct TableReader {
    table: Table,
    rows: Vec<TableRow>,
    keys: HashMap<String, KeyIndex>,
    /// Nearly all nodes have one of a few lists of platforms, which are stored once.
    shared_lists: Vec<(Value, ValueIndex)>,
}

impl TableReader {
    pub fn finish(self) -> impl Iterator<Item = Record> {
        let table = Arc::new(self.table);
        self.rows.into_iter().map(move |row| Record::in_table(table.clone(), row))
    }

    /// The key of an entity's field at this position.
    fn key(&mut self, text: &str, position: usize) -> KeyIndex {
        let Self { table, keys, rows, .. } = self;
        // An entity mostly has the keys of the one before it, which spares us the hashing.
        let above = rows.last().and_then(|row| table.key_at(row, position));
        let known = above.filter(|key| table.key(*key) == text).or_else(|| keys.get(text).copied());
        known.unwrap_or_else(|| *keys.entry(text.into()).or_insert(table.add_key(text.into())))
    }

    fn add_list(&mut self, key: KeyIndex, list: Value) -> ValueIndex {
        if self.table.key(key) != "platforms" {
            return self.table.add_value(list);
        }
        if let Some((_, content)) = self.shared_lists.iter().find(|(known, _)| *known == list) {
            return *content;
        }
        let content = self.table.add_value(list.clone());
        if self.shared_lists.len() < MOST_SHARED_LISTS {
            self.shared_lists.push((list, content));
        }
        content
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = TableReader::default();
        reader.deserialize(deserializer)?;
        Ok(reader.finish().next().expect("one entity was read"))
    }
}

/// A JSON array of entities, read into one table.
pub(crate) struct Entities<T>(pub Vec<T>);

impl<'de, T: From<Record>> Deserialize<'de> for Entities<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = TableReader::default();
        deserializer.deserialize_seq(&mut reader)?;
        Ok(Self(reader.finish().map(T::from).collect()))
    }
}

impl<'de> DeserializeSeed<'de> for &mut TableReader {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut TableReader {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("entities")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut row = self.table.start_row();
        while let Some(KeyText(text)) = fields.next_key()? {
            let key = self.key(&text, row.len());
            if row.len() == MOST_PLAIN_FIELDS || self.table.has(&row, key) {
                return Err(de::Error::custom("not a plain object"));
            }
            let content = fields.next_value_seed(FieldReader(self, key))?;
            self.table.add_cell(&mut row, key, content);
        }
        self.rows.push(row);
        Ok(())
    }
}

/// It borrows from the file's text, unless it has an escape.
#[derive(Deserialize)]
#[serde(transparent)]
struct KeyText<'a>(#[serde(borrow)] Cow<'a, str>);

struct FieldReader<'a>(&'a mut TableReader, KeyIndex);

impl<'de> DeserializeSeed<'de> for FieldReader<'_> {
    type Value = ValueIndex;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<ValueIndex, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FieldReader<'_> {
    type Value = ValueIndex;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_str<E>(self, text: &str) -> Result<ValueIndex, E> {
        Ok(self.0.table.add_text(text))
    }

    fn visit_unit<E>(self) -> Result<ValueIndex, E> {
        Ok(self.0.table.add_value(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<ValueIndex, E> {
        Ok(self.0.table.add_value(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<ValueIndex, E> {
        Ok(self.0.table.add_value(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<ValueIndex, E> {
        Ok(self.0.table.add_value(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<ValueIndex, A::Error> {
        Ok(self.0.add_list(self.1, ValueReader::STORED.visit_seq(items)?))
    }

    /// The parser hands over every other number as a map, too, so that no digit is lost.
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<ValueIndex, A::Error> {
        Ok(self.0.table.add_value(ValueReader::STORED.visit_map(fields)?))
    }
}
