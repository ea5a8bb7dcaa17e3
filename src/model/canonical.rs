//! The one way to write a bundle, byte for byte what other Arkaik tools write, so that a git diff
//! shows only what changed.

use std::cmp::Ordering;
use std::io::{Result, Write};

use serde_json::Value;
use serde_json::ser::{Formatter, PrettyFormatter};

use super::table::Slot;
use super::{Bundle, Record};

const TOP_LEVEL: &[&str] = &["schema_version", "project", "nodes", "edges", "journal"];
const PROJECT: &[&str] = &[
    "id",
    "title",
    "description",
    "version",
    "root_node_id",
    "metadata",
    "created_at",
    "updated_at",
    "archived_at",
];
const NODE: &[&str] =
    &["id", "project_id", "species", "title", "description", "status", "platforms", "metadata"];
const EDGE: &[&str] = &["id", "project_id", "source_id", "target_id", "edge_type", "metadata"];
const INTO_MEMORY: &str = "writing to memory can't fail";

/// It writes many small pieces, so `out` should have a buffer.
pub(crate) fn write(bundle: &Bundle, out: &mut impl Write) -> Result<()> {
    fn by_id<'a>(entities: impl Iterator<Item = (&'a str, &'a Record)>) -> Vec<&'a Record> {
        let mut sorted: Vec<_> = entities.collect();
        sorted.sort_by(|a, b| compare(a.0, b.0));
        sorted.into_iter().map(|(_, record)| record).collect()
    }
    enum BundleValue<'a> {
        Project,
        List(Vec<&'a Record>, &'static [&'static str]),
        Other(&'a Value),
    }
    let nodes = by_id(bundle.nodes.iter().map(|node| (node.id(), &node.0)));
    let edges = by_id(bundle.edges.iter().map(|edge| (edge.id(), &edge.0)));
    let events =
        bundle.journal.as_ref().map(|events| events.iter().map(|event| &event.0).collect());
    let parts = [
        ("project", BundleValue::Project),
        ("nodes", BundleValue::List(nodes, NODE)),
        ("edges", BundleValue::List(edges, EDGE)),
    ]
    .into_iter()
    .chain(events.map(|events| ("journal", BundleValue::List(events, &[]))))
    .chain(bundle.rest.iter().map(|(key, value)| (key.as_str(), BundleValue::Other(value))));

    Printer { out, layout: PrettyFormatter::new() }.object(parts, TOP_LEVEL, |printer, part| {
        match part {
            BundleValue::Project => printer.record(&bundle.project, PROJECT),
            BundleValue::List(records, known) => {
                printer.list(records, |w, one| w.record(one, known))
            }
            BundleValue::Other(value) => printer.value(value),
        }
    })?;
    out.write_all(b"\n")
}

pub(crate) fn to_bytes(bundle: &Bundle) -> Vec<u8> {
    let mut out = Vec::new();
    write(bundle, &mut out).expect(INTO_MEMORY);
    out
}

/// A text that two values share exactly when they differ in no more than key order and the
/// spelling of numbers.
pub(crate) fn fingerprint(value: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    Printer { out: &mut out, layout: PrettyFormatter::new() }.value(value).expect(INTO_MEMORY);
    out
}

pub(crate) fn same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a == b || a.map(fingerprint) == b.map(fingerprint)
}

/// Compares UTF-16 code units, as JavaScript does.
pub(crate) fn compare(a: &str, b: &str) -> Ordering {
    if a.is_ascii() { a.cmp(b) } else { a.encode_utf16().cmp(b.encode_utf16()) }
}

/// Keys that spell an array index come first, since JavaScript can't put them anywhere else. The
/// known keys follow in their order, and then the rest.
fn rank(key: &str, known: &[&str]) -> u64 {
    const INDEXES: u64 = u32::MAX as u64;
    if (key == "0" || key.starts_with(|c| matches!(c, '1'..='9')))
        && let Ok(index @ ..INDEXES) = key.parse()
    {
        return index;
    }
    INDEXES + known.iter().position(|name| *name == key).unwrap_or(known.len()) as u64
}

struct Printer<'a, W> {
    out: &'a mut W,
    layout: PrettyFormatter<'static>,
}

impl<W: Write> Printer<'_, W> {
    fn record(&mut self, record: &Record, known: &[&str]) -> Result<()> {
        if !record.is_object() {
            return self.value(&record.to_value());
        }
        self.object(record.fields(), known, |printer, slot| match slot {
            Slot::Text(text) => printer.string(text),
            Slot::Other(value) => printer.value(value),
        })
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::String(text) => self.string(text),
            Value::Number(number) => self.out.write_all(spelled(number.as_str()).as_bytes()),
            Value::Array(items) => self.list(items, Self::value),
            Value::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| (key.as_str(), value));
                self.object(fields, &[], Self::value)
            }
            Value::Null | Value::Bool(_) => write!(self.out, "{value}"),
        }
    }

    fn string(&mut self, text: &str) -> Result<()> {
        // Without an early exit, the compiler checks many bytes at a time.
        let is_special = |byte: u8| byte < b' ' || byte == b'"' || byte == b'\\';
        if text.bytes().fold(false, |found, byte| found | is_special(byte)) {
            return Ok(serde_json::to_writer(&mut *self.out, text)?);
        }
        self.out.write_all(b"\"")?;
        self.out.write_all(text.as_bytes())?;
        self.out.write_all(b"\"")
    }

    fn object<'k, T>(
        &mut self,
        fields: impl Iterator<Item = (&'k str, T)>,
        known: &[&str],
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let mut fields: Vec<_> =
            fields.map(|(key, value)| (rank(key, known), key, value)).collect();
        fields.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(a.1, b.1)));
        self.layout.begin_object(self.out)?;
        for (at, (_, key, value)) in fields.into_iter().enumerate() {
            self.layout.begin_object_key(self.out, at == 0)?;
            self.string(key)?;
            self.layout.begin_object_value(self.out)?;
            write(self, value)?;
            self.layout.end_object_value(self.out)?;
        }
        self.layout.end_object(self.out)
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.layout.begin_array(self.out)?;
        for (at, item) in items.into_iter().enumerate() {
            self.layout.begin_array_value(self.out, at == 0)?;
            write(self, item)?;
            self.layout.end_array_value(self.out)?;
        }
        self.layout.end_array(self.out)
    }
}

/// A number as JavaScript spells it (`1.50` as `1.5`, `1e3` as `1000`), but with every digit kept.
fn spelled(number: &str) -> String {
    let (sign, unsigned) = number.strip_prefix('-').map_or(("", number), |rest| ("-", rest));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let digits = all.trim_matches('0');
    if digits.is_empty() {
        return "0".to_owned();
    }
    let (Ok(exponent), false) = (exponent.parse::<i32>(), whole == unsigned) else {
        return number.to_owned();
    };
    let leading_zeros = all.len() - all.trim_start_matches('0').len();
    // The value is 0.DIGITS × 10^point.
    let point = whole.len() as i64 - leading_zeros as i64 + i64::from(exponent);
    let places = point.unsigned_abs() as usize;
    match point {
        1..=21 if digits.len() <= places => format!("{sign}{digits:0<places$}"),
        1..=21 => format!("{sign}{}.{}", &digits[..places], &digits[places..]),
        -5..=0 => format!("{sign}0.{}{digits}", "0".repeat(places)),
        _ if digits.len() == 1 => format!("{sign}{digits}e{:+}", point - 1),
        _ => format!("{sign}{}.{}e{:+}", &digits[..1], &digits[1..], point - 1),
    }
}
