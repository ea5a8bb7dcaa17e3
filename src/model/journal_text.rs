//! The text of a journal file. It should hold one event on each line, but `jq .`, an editor or a
//! script may have spread the events over many lines, or put them in an array. All of these read alike.

use serde::de::DeserializeSeed;
use serde_json::{Deserializer, Value};

use super::table_reader::TableReader;
use super::{Event, LineFault, json};

const BOM: char = '\u{feff}';

/// An event, or something else where one is due.
pub(crate) struct JournalEntry<'a> {
    /// The number of the line on which it starts.
    pub line: usize,
    /// Its own text. For one that fills a line, that is the whole line without its `\n`.
    pub text: &'a str,
    pub content: Result<Event, LineFault>,
    /// Whether it has exactly one line to itself, as other Arkaik tools need.
    pub fills_line: bool,
}

impl JournalEntry<'_> {
    /// The entry as one line, without a `\n`. One that had a line to itself keeps its bytes.
    pub fn to_line(&self) -> String {
        match &self.content {
            Ok(event) if !self.fills_line => serde_json::json!(event).to_string(),
            _ => self.text.trim_start_matches(BOM).to_owned(),
        }
    }
}

pub(crate) fn entries(text: &str) -> impl Iterator<Item = JournalEntry<'_>> {
    let (mut rest, mut line, mut is_at_line_start) = (text, 1, true);
    // In a file that opens as a JSON array does, brackets and commas part the events.
    let is_array = is_array(text);
    std::iter::from_fn(move || {
        // Joining two files can leave a byte order mark at the start of any line.
        let is_blank = |c: char| c.is_whitespace() || c == BOM;
        let is_gap = |c: char| is_blank(c) || (is_array && matches!(c, '[' | ']' | ','));
        let start = rest.find(|c| !is_gap(c))?;
        let line_start = rest[..start].rfind('\n').map_or(0, |at| at + 1);
        let begins_line =
            (is_at_line_start || line_start > 0) && rest[line_start..start].chars().all(is_blank);
        let line_end = |from: usize| {
            memchr::memchr(b'\n', &rest.as_bytes()[from..]).map_or(rest.len(), |n| from + n)
        };

        let (content, end) = match leading_object(&rest[start..]) {
            Some((content, length)) => (content, start + length),
            None => (event(&rest[start..line_end(start)]), line_end(start)),
        };
        let fills_line = begins_line
            && rest[end..].chars().take_while(|c| *c != '\n').all(is_blank)
            && line_end(start) >= end;
        let (from, to) = if fills_line { (line_start, line_end(end)) } else { (start, end) };
        let newlines = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        line += newlines(&rest[..start]);
        let entry = JournalEntry { line, text: &rest[from..to], content, fills_line };
        line += if fills_line { 0 } else { newlines(entry.text) };
        (rest, is_at_line_start) = (&rest[to..], false);
        Some(entry)
    })
}

/// The events of a journal that has one on each line and nothing else, as nearly all do. They share
/// one table, which is far quicker and smaller than what `entries` gives.
pub(crate) fn plain_events(text: &str) -> Option<Vec<Event>> {
    let mut reader = TableReader::default();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let mut parser = Deserializer::from_str(line);
        reader.deserialize(&mut parser).and_then(|()| parser.end()).ok()?;
    }
    let events: Vec<Event> = reader.finish().map(Event).collect();
    if events.iter().all(Event::has_envelope) { Some(events) } else { None }
}

/// Whether the text opens as a JSON array of events does.
pub(crate) fn is_array(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|rest| rest.starts_with('{') || rest.trim_end() == "]")
}

pub(crate) fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
}

/// The object that the text starts with, on whichever line it ends, and its length.
fn leading_object(text: &str) -> Option<(Result<Event, LineFault>, usize)> {
    let mut plain = Deserializer::from_str(text).into_iter::<Event>();
    if let Some(event) = plain.next()?.ok().filter(Event::has_envelope) {
        return Some((Ok(event), plain.byte_offset()));
    }
    let mut any = Deserializer::from_str(text).into_iter::<Value>();
    any.next()?.ok().filter(Value::is_object)?;
    Some((event(&text[..any.byte_offset()]), any.byte_offset()))
}

/// The slow way to read an event, which takes any shape and names any fault.
fn event(line: &str) -> Result<Event, LineFault> {
    match json::parse_stored(line) {
        Ok(value) => {
            let event = Event::from(value);
            if event.has_envelope() { Ok(event) } else { Err(LineFault::NotAnEvent) }
        }
        Err(_) if is_conflict_marker(line) => Err(LineFault::ConflictMarker),
        Err(error) if error.is_repeated_key => Err(LineFault::RepeatedKey(error.cause)),
        Err(error) => {
            Err(LineFault::NotJson(format!("{} at column {}", error.cause, error.column)))
        }
    }
}
