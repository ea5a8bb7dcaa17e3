//! The format's words as a product manager would say them. An unknown word is shown as it is.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Value, json};

use super::nodes::rank;
use crate::model::words::ProofState;
use crate::model::{EdgeType, Platform, Species, Status, Word, metadata};
use crate::render::events;

/// What the scripts know as the block `words`. Each table is in the order in which it is shown.
pub(super) fn tables() -> Value {
    fn table<W: Word>(label: fn(&str) -> String) -> IndexMap<&'static str, String> {
        W::ALL.iter().map(|word| (word.as_str(), label(word.as_str()))).collect()
    }
    let mut statuses = table::<Status>(status);
    statuses.insert(PARTLY_LIVE, status(PARTLY_LIVE));
    let ranked = Species::ALL.iter().sorted_by_key(|it| rank(Some(**it)));
    let kinds: IndexMap<_, _> = ranked.map(|it| (it.as_str(), species(it.as_str()))).collect();
    json!({
        "species": kinds,
        "statuses": statuses,
        "platforms": table::<Platform>(platform),
        "proof": table::<ProofState>(proof),
    })
}

/// What stands for a node's status where it is live on only some of its platforms.
pub(super) const PARTLY_LIVE: &str = "partly-live";

/// In lower case. Each has its plural in `s`.
pub(super) fn species(word: &str) -> String {
    match Species::parse(word) {
        Some(Species::View) => "screen".to_owned(),
        Some(Species::DataModel) => "table".to_owned(),
        Some(other) => other.facts().label.to_lowercase(),
        None => word.to_owned(),
    }
}

pub(super) fn status(word: &str) -> String {
    match Status::parse(word) {
        Some(Status::Discovery | Status::Backlog | Status::Development) => format!("in {word}"),
        _ => spaced(word),
    }
}

pub(super) fn platform(word: &str) -> String {
    match Platform::parse(word) {
        Some(Platform::Ios) => "iOS".to_owned(),
        _ => capitalized(word),
    }
}

pub(super) fn proof(word: &str) -> String {
    let label = match ProofState::parse(word) {
        Some(ProofState::Untested) => "no test",
        Some(ProofState::Linked) => "has a test",
        Some(ProofState::Passed) => "tests pass",
        Some(ProofState::Failed) => "a test fails",
        Some(ProofState::Skipped) => "tests skipped",
        None => word,
    };
    label.to_owned()
}

/// One of the lists that `list_nodes` can be narrowed to.
pub(super) fn list(key: &str) -> String {
    let label = match key {
        "parity_gap" => "Live on some platforms only",
        "unreachable" => "No way leads there from the first screen",
        "without_edges" => "Linked to nothing",
        "without_description" => "Without a description",
        "without_screenshot" => "Screens without a screenshot",
        "covering_nothing" => "Acceptances that cover nothing",
        "unused_endpoint" => "Endpoints with no known caller",
        "unused_table" => "Tables with no known use",
        "untested" => "Acceptances without a test",
        other => return capitalized(&spaced(other)),
    };
    label.to_owned()
}

/// A field of a node, of the project or of a finding, by its path.
pub(super) fn field(path: &str) -> String {
    let part = |key| match key {
        metadata::BLOCKED_BY => "blocker".to_owned(),
        metadata::CODE_NAMES => "names in the code".to_owned(),
        metadata::CODE_PATHS => "files".to_owned(),
        metadata::GHERKIN => "scenario".to_owned(),
        metadata::PLATFORM_NOTES => "notes".to_owned(),
        metadata::PLATFORM_SCREENSHOTS => "screenshot".to_owned(),
        metadata::PLATFORM_STATUSES => "status".to_owned(),
        metadata::PLAYLIST => "steps".to_owned(),
        metadata::PREVIOUS_IDS => "former names".to_owned(),
        metadata::REFS => "references".to_owned(),
        metadata::VALUES => "value to the user".to_owned(),
        "code_stacks" => "frameworks".to_owned(),
        "root_node_id" => "starting point".to_owned(),
        metadata::TEST_NAMES => "tests".to_owned(),
        _ if Platform::parse(key).is_some() => format!("on {}", platform(key)),
        _ => spaced(key),
    };
    path.strip_prefix("metadata.").unwrap_or(path).split('.').map(part).join(" ")
}

/// What an edge's source does to its target, and the heading over the sources that a target has.
/// `is_navigation` tells a screen's link to another from a flow's step.
pub(super) fn relation(edge_type: &str, is_navigation: bool) -> [String; 2] {
    let words = match EdgeType::parse(edge_type) {
        Some(EdgeType::Composes) if is_navigation => ["leads to", "Reached from"],
        Some(EdgeType::Composes) => ["includes", "Part of"],
        Some(EdgeType::Displays) => ["shows", "Shown by"],
        Some(EdgeType::Queries) => ["reads or writes", "Read or written by"],
        Some(_) => return [edge_type.to_owned(), events::relation(edge_type, false)],
        None => [edge_type, edge_type],
    };
    words.map(str::to_owned)
}

pub(super) fn spaced(word: &str) -> String {
    word.replace(['_', '-'], " ")
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// As in "a, b and c".
pub(super) fn listed(words: &[String]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}
