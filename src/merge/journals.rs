//! Merges journals as sets of events, which never conflicts. An event that one side took out stays
//! out, so a revert takes back its own events, and a picked commit brings only its own.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::{Merged, Three, audits, gaps};
use crate::model::journal_text::{JournalEntry, entries};
use crate::model::{Event, canonical};

/// An embedded journal: the base's events that neither side took out, in their stored order, and
/// then the events that either side added, oldest first.
pub(super) fn embedded(journals: Three<&[Event]>) -> Vec<Event> {
    let mut journals = journals.map(<[Event]>::to_vec);
    audits::renumber_events(journals.each_mut().map(Vec::as_mut_slice));
    let journals = journals.each_ref().map(Vec::as_slice);
    let [base, ours, theirs] = journals.map(|events| {
        events.iter().map(|event| (content(event), event)).collect::<IndexMap<_, _>>()
    });
    let kept = base.iter().filter(|(key, _)| ours.contains_key(*key) && theirs.contains_key(*key));
    let theirs_alone = theirs.iter().filter(|(key, _)| !ours.contains_key(*key));
    let mut added: Vec<_> =
        ours.iter().chain(theirs_alone).filter(|(key, _)| !base.contains_key(*key)).collect();
    added.sort_by_cached_key(|&(key, event)| (event.order(), key));
    let mut merged: Vec<Event> = kept.chain(added).map(|(_, &event)| event.clone()).collect();
    merged.extend(gaps::closing(journals, &merged));
    merged
}

/// A journal file: our lines without those that they took out, and then the lines that they added.
/// An archive holds only a slice of the history, so only the sidecar is checked for gaps.
pub(super) fn file(name: &str, versions: Three<&[u8]>) -> Merged {
    let mut versions = versions.map(lines);
    let mut sides = versions.each_ref().map(events);
    audits::renumber_events(sides.each_mut().map(Vec::as_mut_slice));
    for (lines, events) in versions.iter_mut().zip(&sides) {
        for (line, now) in lines.iter_mut().filter(|line| line.event.is_some()).zip(events) {
            if line.event.as_ref().is_some_and(|it| it.text("finding_id") != now.text("finding_id"))
            {
                let bytes = serde_json::json!(now).to_string().into_bytes();
                *line = JournalLine { key: content(now), bytes, event: Some(now.clone()) };
            }
        }
    }
    let [base, ours, theirs] = versions
        .each_ref()
        .map(|lines| lines.iter().map(|line| &line.key[..]).collect::<HashSet<_>>());
    let is_kept =
        |line: &&JournalLine| theirs.contains(&line.key[..]) || !base.contains(&line.key[..]);
    let is_added =
        |line: &&JournalLine| !base.contains(&line.key[..]) && !ours.contains(&line.key[..]);
    let merged: Vec<&JournalLine> =
        versions[1].iter().filter(is_kept).chain(versions[2].iter().filter(is_added)).collect();

    let mut result = Merged::default();
    for line in &merged {
        result.content.extend(&line.bytes);
        result.content.push(b'\n');
    }
    if !name.starts_with("archive-") {
        for event in gaps::closing(sides.each_ref().map(Vec::as_slice), &events(merged)) {
            result.content.extend(format!("{}\n", serde_json::json!(event)).bytes());
            result.notes.push(format!(
                "Added a {} to the journal, so that it agrees with the merged map.",
                event.kind()
            ));
        }
    }
    result
}

/// An event, or a line that can't be read as one.
struct JournalLine {
    /// What two versions of it have in common.
    key: Vec<u8>,
    bytes: Vec<u8>,
    event: Option<Event>,
}

fn lines(bytes: &[u8]) -> Vec<JournalLine> {
    let unreadable = |bytes: &[u8]| JournalLine {
        key: bytes.trim_ascii().to_vec(),
        bytes: bytes.to_vec(),
        event: None,
    };
    let Ok(text) = str::from_utf8(bytes) else {
        // One line in a foreign encoding must not keep the others from merging.
        let one = |line: &[u8]| {
            if str::from_utf8(line).is_ok() { lines(line) } else { vec![unreadable(line)] }
        };
        return bytes.split(|byte| *byte == b'\n').flat_map(one).collect();
    };
    let line = |entry: JournalEntry| {
        let bytes = entry.to_line().into_bytes();
        match entry.content {
            Ok(event) => JournalLine { key: content(&event), bytes, event: Some(event) },
            Err(_) => unreadable(&bytes),
        }
    };
    entries(text).map(line).collect()
}

fn events<'a>(lines: impl IntoIterator<Item = &'a JournalLine>) -> Vec<Event> {
    lines.into_iter().filter_map(|line| line.event.clone()).collect()
}

/// Events are told apart by all that they hold, so two different ones that share an id both survive.
fn content(event: &Event) -> Vec<u8> {
    canonical::fingerprint(&event.to_value())
}
