//! What only a node's own view shows.

use serde::Serialize;

use super::data::Named;
use super::history::History;
use super::quality::Grades;
use super::{story, text, words};
use crate::code::proof::Proof;
use crate::error::shortened;
use crate::model::results::{Location, ProvingTest};
use crate::model::{Graph, Json, Node, ProductMap, Species, metadata};
use crate::projection::detail::{Code, flows_using};
use crate::projection::statuses;

/// The long texts of a node's metadata.
const PROSE: [&str; 3] = [metadata::GHERKIN, metadata::CONTEXT, metadata::CONSEQUENCES];
const MOST_CHARACTERS: usize = 2_000;

/// Most nodes have few details, so those that are empty are left out.
#[derive(Serialize)]
pub(super) struct Details<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_by: Option<Named<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    /// Headings and their texts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prose: Vec<(String, &'a str)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    facts: Vec<(String, String)>,
    /// By platform, as are the screenshots.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<(&'a str, &'a str)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    screenshots: Vec<(&'a str, &'a str)>,
    /// Each as its title, its address and a remark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refs: Vec<(&'a str, &'a str, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    acceptances: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flows: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<ProvingTest>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    code: &'a [Location],
    /// How many places there are, if `code` has only some.
    #[serde(skip_serializing_if = "Option::is_none")]
    code_total: Option<usize>,
    /// The ids that its edges name and the map lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dangling: Vec<&'a str>,
    /// Positions in the blocks `events`, `shipments` and `findings`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timeline: Vec<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    shipments: &'a [usize],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    findings: &'a [usize],
}

pub(super) fn all<'a>(
    map: &'a ProductMap,
    code: &'a [Code],
    proof: &Proof,
    history: &'a History,
    grades: &'a Grades,
) -> Vec<Details<'a>> {
    let graph = map.graph();
    let details = |(position, node): (usize, &'a Node)| {
        let (code, total) = match code.get(position) {
            Some(Code::Found { code, code_total, .. }) => (code.as_slice(), *code_total),
            _ => Default::default(),
        };
        let covering = statuses::covering(graph, position).into_iter();
        let dangling = graph.links(position).filter(|link| link.other.is_none());
        let written = |key| Some((words::field(key), node.metadata()?.filled(key)?));
        Details {
            why: story::why(graph, position),
            blocked_by: node.blocked_by().map(|it| Named::of(graph, it)),
            tags: tags(graph, node),
            prose: PROSE.into_iter().filter_map(written).collect(),
            facts: facts(node),
            notes: by_platform(node, metadata::PLATFORM_NOTES),
            screenshots: by_platform(node, metadata::PLATFORM_SCREENSHOTS),
            refs: node.refs().iter().filter_map(reference).collect(),
            acceptances: covering.filter_map(|it| graph.position(it.id())).collect(),
            flows: flows_using(graph, position),
            tests: proof.tests(position),
            code,
            code_total: if total > code.len() { Some(total) } else { None },
            dangling: dangling
                .map(|link| if link.is_outgoing { link.edge.target() } else { link.edge.source() })
                .collect(),
            timeline: map.timeline(node.id()),
            shipments: history.shipments_of.get(node.id()).map_or(&[], Vec::as_slice),
            findings: grades.findings_of.get(node.id()).map_or(&[], Vec::as_slice),
        }
    };
    graph.nodes().iter().enumerate().map(details).collect()
}

fn tags(graph: &Graph, node: &Node) -> Vec<String> {
    let product = node.product().map(|id| {
        graph.project().products().get(id).and_then(|it| it.filled("title")).unwrap_or(id)
    });
    let stage = node.meta(metadata::STAGE).and_then(|stage| stage.as_str());
    let mut tags: Vec<String> = [product, stage].into_iter().flatten().map(str::to_owned).collect();
    if node.is(Species::Decision) {
        tags.push(node.decision_status().to_string());
        tags.extend(node.decided_at().map(|date| format!("decided on {}", text::day(date))));
    }
    tags
}

/// The value to the user, the names in the code, and the keys to which the format gives no meaning.
fn facts(node: &Node) -> Vec<(String, String)> {
    let is_fact = |key: &str| {
        let is_free = !metadata::KNOWN.contains(&key) && key != metadata::PREVIOUS_IDS;
        is_free || key == metadata::VALUES || key == metadata::CODE_NAMES
    };
    let fields = node.metadata().into_iter().flatten().filter(|(key, _)| is_fact(key));
    let facts = fields.map(|(key, value)| {
        let text = text::of_json(value);
        let text = if key == metadata::VALUES { words::spaced(&text) } else { text };
        (words::field(key), shortened(&text, MOST_CHARACTERS))
    });
    facts.filter(|(_, text)| !text.is_empty() && text != node.title()).collect()
}

fn by_platform<'a>(node: &'a Node, key: &str) -> Vec<(&'a str, &'a str)> {
    let fields = node.meta(key).and_then(|value| value.as_object()).into_iter().flatten();
    let texts = fields.filter_map(|(platform, text)| Some((platform.as_str(), text.as_str()?)));
    texts.filter(|(_, text)| !text.is_empty()).collect()
}

fn reference(stored: &serde_json::Value) -> Option<(&str, &str, String)> {
    let title = ["title", "url", "id"].iter().find_map(|key| stored.filled(key))?;
    let remarks = [
        stored.filled("type").filter(|kind| *kind != "url").map(words::spaced),
        stored.filled("external_status").map(words::spaced),
        stored.filled("platform").map(words::platform),
    ];
    let remark = remarks.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    Some((title, stored.text("url").unwrap_or_default(), remark))
}
