//! Each node in brief, as every list shows it, and the lists that the filters choose among.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::areas::{Areas, COLUMNS};
use super::{story, words};
use crate::code::proof::Proof;
use crate::error::Result;
use crate::model::args::ListNodes;
use crate::model::words::{HealthKey, ProofState};
use crate::model::{Graph, Json, Node, Platform, Species, Word};
use crate::projection::listing::hits;
use crate::projection::statuses;

#[derive(Serialize)]
pub(super) struct Row<'a> {
    id: &'a str,
    title: &'a str,
    pub species: &'a str,
    pub status: &'a str,
    pub on: IndexMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub proof: BTreeMap<Platform, ProofState>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    blocked: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    archived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<usize>,
}

/// By the nodes' positions, which is how all the other blocks name them.
pub(super) fn rows<'a>(graph: &'a Graph, proof: &Proof, areas: &Areas) -> Vec<Row<'a>> {
    let row = |(position, node): (usize, &'a Node)| Row {
        id: node.id(),
        title: node.title(),
        species: node.species_name(),
        status: story::standing(graph, position),
        on: statuses::on_platforms(graph, position),
        description: node.description(),
        proof: proof.states(position),
        blocked: node.is_blocked(),
        archived: node.is_archived(),
        group: areas.of_node[position],
    };
    graph.nodes().iter().enumerate().map(row).collect()
}

/// The explorer's columns come first, from left to right, and a species that is unknown last.
pub(super) fn rank(species: Option<Species>) -> impl Ord {
    let column = COLUMNS.iter().position(|column| Some(*column) == species);
    (column.unwrap_or(COLUMNS.len()), species.is_none(), species)
}

#[derive(Serialize)]
pub(super) struct Lists<'a> {
    /// All the nodes, by species and then by title.
    order: Vec<usize>,
    pub only: Vec<List<'a>>,
    product: Vec<List<'a>>,
    /// The ids that nodes had before, so that an old link still opens.
    formerly: Vec<(&'a str, usize)>,
}

#[derive(Serialize)]
pub(super) struct List<'a> {
    pub key: &'a str,
    pub label: String,
    pub nodes: Vec<usize>,
}

impl<'a> Lists<'a> {
    /// Each list is what `list_nodes` answers.
    pub fn of(graph: &'a Graph, proof: &Proof) -> Result<Self> {
        let (nodes, all) = (graph.nodes(), ListNodes::new);
        let listed = |filter: ListNodes| -> Result<Vec<usize>> {
            Ok(hits(graph, &filter, None)?.iter().map(|hit| hit.position).collect())
        };
        let list = |key, nodes| List { key, label: words::list(key), nodes };
        let mut only = vec![
            list("blocked", listed(ListNodes { blocked: Some(true), ..all() })?),
            list("parity_gap", listed(ListNodes { parity_gap: true, ..all() })?),
        ];
        for &key in HealthKey::ALL {
            let nodes = if key == HealthKey::Untested {
                (0..nodes.len()).filter(|&at| proof.is_untested(at, None)).collect()
            } else {
                listed(ListNodes { health: Some(key), ..all() })?
            };
            only.push(list(key.as_str(), nodes));
        }
        let mut product = Vec::new();
        for (key, declared) in graph.project().products() {
            let nodes = listed(ListNodes { product: Some(key.to_owned()), ..all() })?;
            product.push(List {
                key,
                label: declared.filled("title").unwrap_or(key).into(),
                nodes,
            });
        }
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_cached_key(|&at| {
            (rank(nodes[at].species()), nodes[at].title().to_lowercase())
        });
        let formerly = nodes
            .iter()
            .zip(0..)
            .flat_map(|(node, at)| node.previous_ids().map(move |id| (id, at)));
        Ok(Self { order, only, product, formerly: formerly.collect() })
    }
}
