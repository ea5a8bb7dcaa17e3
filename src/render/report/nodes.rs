//! The list of nodes with its filters, and each node's own view.

use foldhash::HashMap;
use indexmap::IndexMap;
use minijinja::{Value, context};

use super::history::History;
use super::quality::Grades;
use super::templates::{Templates, shown};
use super::text;
use crate::error::{Result, shortened};
use crate::model::args::ListNodes;
use crate::model::results::GetNode;
use crate::model::words::HealthKey;
use crate::model::{Graph, Json, Node, Platform, ProductMap, Species, Status, Word, metadata};
use crate::projection::detail::{Code, detail};
use crate::projection::listing::hits;
use crate::projection::statuses;
use crate::projection::summary::summary;

/// The long texts of a node's metadata, with their headings.
const PROSE: [(&str, &str); 3] = [
    (metadata::GHERKIN, "Scenario"),
    (metadata::CONTEXT, "Context"),
    (metadata::CONSEQUENCES, "Consequences"),
];

/// The nodes that an id leads to, with their positions. In a valid map, that is all of them.
pub(super) fn addressable(graph: &Graph) -> impl Iterator<Item = (usize, &Node)> {
    let nodes = graph.nodes().iter().enumerate();
    nodes.filter(|(position, node)| graph.position(node.id()) == Some(*position))
}

/// What `list_nodes` answers to these arguments.
pub(super) fn listed<'a>(graph: &'a Graph, filter: &ListNodes) -> Result<Vec<&'a Node>> {
    Ok(hits(graph, filter, None)?.iter().map(|hit| &graph.nodes()[hit.position]).collect())
}

pub(super) fn views(
    templates: &Templates,
    map: &ProductMap,
    code: &[Code],
    history: &History,
    grades: &Grades,
) -> Result<Vec<Value>> {
    let graph = map.graph();
    let filters = Filters::of(graph)?;
    let products = graph.project().products();
    let mut nodes: Vec<(usize, &Node)> = addressable(graph).collect();
    // What a user sees comes before what lies behind it.
    let rank = |node: &Node| (node.species().is_none(), node.species());
    nodes.sort_by_cached_key(|(_, node)| (rank(node), node.title().to_lowercase()));

    let (mut views, mut rows) = (Vec::new(), Vec::new());
    for (position, node) in nodes {
        let detail = detail(map, position, code.get(position).cloned());
        let detail = GetNode { timeline: None, ..detail };
        let timeline =
            map.timeline(node.id()).into_iter().rev().map(|at| history.lines[at].clone());
        let statuses = shown(&statuses::on_platforms(graph, position));
        let summary = shown(&summary(node));
        let product = node.product().map(|id| product_title(&products, id));
        let about = context! {
            summary => summary.clone(),
            statuses => statuses.clone(),
            detail => shown(&detail),
            description => node.description(),
            tags => tags(node, product),
            prose => prose(node),
            notes => texts_by_platform(node, metadata::PLATFORM_NOTES),
            screenshots => texts_by_platform(node, metadata::PLATFORM_SCREENSHOTS),
            others => other_metadata(node),
            refs => shown(&node.refs()),
            timeline => Value::from_iter(timeline),
            shipments => history.shipments.get(node.id()).cloned().unwrap_or_default(),
            findings => grades.by_node.get(node.id()).cloned().unwrap_or_default(),
        };
        views.push(templates.piece("node", about)?);
        let lists = filters.lists.get(node.id()).map(|names| names.trim_end());
        rows.push(context! { summary, statuses, lists });
    }
    views.push(templates.piece("nodes", context! { rows, choices => shown(&filters.choices) })?);
    Ok(views)
}

fn product_title<'a>(products: &IndexMap<&str, &'a serde_json::Value>, id: &'a str) -> &'a str {
    products.get(id).and_then(|product| product.filled("title")).unwrap_or(id)
}

fn tags(node: &Node, product: Option<&str>) -> Vec<String> {
    let stage = node.meta(metadata::STAGE).and_then(|stage| stage.as_str());
    let mut tags: Vec<String> = [product, stage].into_iter().flatten().map(str::to_owned).collect();
    if node.is(Species::Decision) {
        tags.push(node.decision_status().to_string());
        tags.extend(node.decided_at().map(|date| format!("decided {}", text::day(date))));
    }
    tags
}

fn prose(node: &Node) -> Value {
    let written = |(key, heading)| Some(shown(&[heading, node.metadata()?.filled(key)?]));
    PROSE.into_iter().filter_map(written).collect()
}

/// The keys to which the format gives no meaning, each with the start of its value.
fn other_metadata(node: &Node) -> Value {
    let fields = node.metadata().into_iter().flatten();
    let is_link = |key: &str| [metadata::CODE_PATHS, metadata::CODE_NAMES].contains(&key);
    let others = fields.filter(|(key, _)| metadata::shape_of(key).is_none() && !is_link(key));
    Value::from_pairs(
        others.map(|(key, value)| (key.as_str(), shortened(&text::plain(&shown(value)), 400))),
    )
}

fn texts_by_platform(node: &Node, key: &str) -> Value {
    let fields = node.meta(key).and_then(|value| value.as_object()).into_iter().flatten();
    let texts = fields.filter_map(|(platform, text)| Some((platform.as_str(), text.as_str()?)));
    Value::from_pairs(texts.filter(|(_, text)| !text.is_empty()))
}

/// Each choice of each filter is one call of `list_nodes`, so the page agrees with the tool.
struct Filters<'a> {
    graph: &'a Graph,
    /// For each filter, its choices and their labels.
    choices: IndexMap<&'static str, Vec<[&'a str; 2]>>,
    /// For each node, the names of the lists that it is in, as the script spells them.
    lists: HashMap<&'a str, String>,
}

impl<'a> Filters<'a> {
    fn of(graph: &'a Graph) -> Result<Self> {
        let mut filters = Self { graph, choices: IndexMap::new(), lists: HashMap::default() };
        let all = ListNodes::new;
        for &species in Species::ALL.iter().filter(|it| graph.nodes().iter().any(|n| n.is(**it))) {
            let filter = ListNodes { species: Some(species), ..all() };
            filters.offer("species", species.as_str(), filter)?;
        }
        for &status in Status::ALL {
            let filter = ListNodes { status: Some(status), ..all() };
            filters.offer("status", status.as_str(), filter)?;
        }
        for &platform in Platform::ALL {
            let there = || ListNodes { platform: Some(platform), ..all() };
            filters.offer("platform", platform.as_str(), there())?;
            for &status in Status::ALL {
                let filter = ListNodes { status: Some(status), ..there() };
                filters.add_list(&format!("status={status}@{platform}"), filter)?;
            }
            let filter = ListNodes { parity_gap: true, ..there() };
            filters.add_list(&format!("only=parity_gap@{platform}"), filter)?;
        }
        let products = graph.project().products();
        for &id in products.keys() {
            let filter = ListNodes { product: Some(id.to_owned()), ..all() };
            filters.add_list(&format!("product={}", text::encoded(id)), filter)?;
            filters.choices.entry("product").or_default().push([id, product_title(&products, id)]);
        }
        filters.offer("only", "blocked", ListNodes { blocked: Some(true), ..all() })?;
        filters.offer("only", "parity_gap", ListNodes { parity_gap: true, ..all() })?;
        for &key in HealthKey::ALL {
            filters.offer("only", key.as_str(), ListNodes { health: Some(key), ..all() })?;
        }
        Ok(filters)
    }

    fn offer(&mut self, name: &'static str, word: &'a str, filter: ListNodes) -> Result<()> {
        self.choices.entry(name).or_default().push([word, text::name(word)]);
        self.add_list(&format!("{name}={word}"), filter)
    }

    fn add_list(&mut self, name: &str, filter: ListNodes) -> Result<()> {
        for node in listed(self.graph, &filter)? {
            self.lists.entry(node.id()).or_default().extend([name, " "]);
        }
        Ok(())
    }
}
