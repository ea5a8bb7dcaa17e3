//! Where the fields of entities are kept.
//!
//! All the nodes of a file share one table, as do its edges and its events. Their texts lie end to
//! end in one string, so parsing allocates next to nothing, and a pass over the map reads memory
//! in order. An entity that a write makes gets a small table of its own.
//!
//! A map of 4,560 nodes and its journal parse into tables in 24 ms and 7 MB. As `Value`s, they take
//! 67 ms and 30 MB.

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;
use serde_json::Value;

/// No table holds more text than this, which is eight times the limit for a file.
pub const MAX_TEXT_BYTES: usize = u32::MAX as usize - 1;

#[derive(Default)]
pub(super) struct Table {
    cells: Vec<TableCell>,
    keys: Vec<String>,
    texts: String,
    values: Vec<Value>,
}

/// The cells of one entity.
pub(super) type TableRow = Range<u32>;

/// One field of one entity.
#[derive(Clone, Copy)]
struct TableCell {
    key: KeyIndex,
    content: ValueIndex,
}

/// A position in `keys`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct KeyIndex(u32);

/// A part of `texts` or, if it ends at `NO_TEXT`, a position in `values`.
#[derive(Clone, Copy)]
pub(super) struct ValueIndex {
    start: u32,
    end: u32,
}

const NO_TEXT: u32 = u32::MAX;

/// The value of a field.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Slot<'a> {
    Text(&'a str),
    /// Never a string.
    Other(&'a Value),
}

impl<'a> Slot<'a> {
    pub fn to_value(self) -> Cow<'a, Value> {
        match self {
            Self::Text(text) => Cow::Owned(text.into()),
            Self::Other(value) => Cow::Borrowed(value),
        }
    }
}

impl Table {
    pub const EMPTY: Self =
        Self { cells: Vec::new(), keys: Vec::new(), texts: String::new(), values: Vec::new() };

    pub fn fields(&self, row: &TableRow) -> impl Iterator<Item = (&str, Slot<'_>)> + use<'_> {
        self.cells(row).iter().map(|cell| (self.key(cell.key), self.slot(cell.content)))
    }

    #[inline(always)]
    pub fn get(&self, row: &TableRow, key: &str) -> Option<Slot<'_>> {
        let cell = self.cells(row).iter().find(|cell| self.key(cell.key) == key)?;
        Some(self.slot(cell.content))
    }

    /// The key of a row's field at this position.
    pub fn key_at(&self, row: &TableRow, position: usize) -> Option<KeyIndex> {
        self.cells(row).get(position).map(|cell| cell.key)
    }

    pub fn has(&self, row: &TableRow, key: KeyIndex) -> bool {
        self.cells(row).iter().any(|cell| cell.key == key)
    }

    #[inline]
    pub fn key(&self, key: KeyIndex) -> &str {
        &self.keys[key.0 as usize]
    }

    #[inline]
    fn cells(&self, row: &TableRow) -> &[TableCell] {
        &self.cells[row.start as usize..row.end as usize]
    }

    #[inline]
    fn slot(&self, ValueIndex { start, end }: ValueIndex) -> Slot<'_> {
        if end == NO_TEXT {
            Slot::Other(&self.values[start as usize])
        } else {
            Slot::Text(&self.texts[start as usize..end as usize])
        }
    }
}

/// Filling a table.
impl Table {
    /// An empty row, at the end.
    pub fn start_row(&self) -> TableRow {
        offset(self.cells.len())..offset(self.cells.len())
    }

    /// Adds a field to the last row.
    pub fn add_cell(&mut self, row: &mut TableRow, key: KeyIndex, content: ValueIndex) {
        self.cells.push(TableCell { key, content });
        row.end += 1;
    }

    pub fn add_key(&mut self, key: String) -> KeyIndex {
        self.keys.push(key);
        KeyIndex(offset(self.keys.len() - 1))
    }

    pub fn add_text(&mut self, text: &str) -> ValueIndex {
        let start = offset(self.texts.len());
        self.texts.push_str(text);
        ValueIndex { start, end: offset(self.texts.len()) }
    }

    pub fn add_value(&mut self, value: Value) -> ValueIndex {
        if let Value::String(text) = &value {
            return self.add_text(text);
        }
        self.values.push(value);
        ValueIndex { start: offset(self.values.len() - 1), end: NO_TEXT }
    }
}

fn offset(position: usize) -> u32 {
    assert!(position <= MAX_TEXT_BYTES, "whoever parses a text checks its size first");
    position as u32
}
