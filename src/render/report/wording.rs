//! The format's words, as a product manager would say them. An unknown one is shown as it is.

use crate::model::{EdgeType, Species, Word};
use crate::render::events;

/// A species, a platform, or one of the lists of `get_overview` and `check_map`.
pub(super) fn name(word: &str) -> &str {
    match word {
        "web" => "Web",
        "ios" => "iOS",
        "android" => "Android",
        "api" => "API",
        "blocked" => "Blocked",
        "parity_gap" => "Parity gaps",
        "unreachable" => "Not reached from the start",
        "without_edges" => "Connected to nothing",
        "without_description" => "Without a description",
        "without_screenshot" => "Views without a screenshot",
        "covering_nothing" => "Acceptances that cover nothing",
        "unmapped" => "Code without a node",
        "broken" => "Nodes whose files are gone",
        "missing" => "Nodes not found in the code",
        "ahead" => "Code ahead of its node’s status",
        "touched" => "Nodes whose code changed",
        other => Species::parse(other).map_or(other, |species| species.facts().label),
    }
}

/// The heading over the neighbours that edges of one type lead `in` from, or `out` to.
pub(super) fn relation(edge_type: &str, direction: &str) -> String {
    let is_outgoing = direction == "out";
    match EdgeType::parse(edge_type) {
        Some(EdgeType::Composes) if is_outgoing => "Leads to".to_owned(),
        Some(EdgeType::Composes) => "Reached from".to_owned(),
        Some(_) => events::relation(edge_type, is_outgoing),
        None => edge_type.to_owned(),
    }
}
