//! Declared products, and which product each node belongs to. All are warnings.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde_json::Value;

use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::json::shown;
use crate::model::project::PRODUCTS;
use crate::model::{EdgeType, Graph, Json, Node, Species, ids};

const PATH: &str = ".metadata.product";

pub(super) fn check(graph: &Graph, found: &mut Findings) {
    check_declarations(graph, found);
    let declared = graph.project().products();
    let anchors = anchor_products(graph);
    for (index, node) in graph.nodes().iter().enumerate() {
        let it = Subject::Node(index, node);
        check_membership(it, node, &declared, found);
        if declared.is_empty() {
            continue;
        }
        if node.is_surface() && node.product().is_none() {
            let message = "products are declared, so name its own in metadata.product.";
            found.warning("unassigned-membership", it, PATH, message);
        }
        if !node.is(Species::Acceptance) {
            continue;
        }
        match anchors.get(node.id()) {
            None if node.product().is_none() => {
                let message =
                    "it is in no product. Cover a view or a flow, or set metadata.product.";
                found.warning("acceptance-product-unassigned", it, PATH, message);
            }
            Some(products) if products.len() > 1 => {
                let message =
                    format!("what it covers lies in {} products. Split it.", products.len());
                found.warning("acceptance-covers-span-products", it, PATH, message);
            }
            _ => {}
        }
    }
}

fn check_declarations(graph: &Graph, found: &mut Findings) {
    let mut seen = HashSet::default();
    for (index, product) in graph.project().stored(PRODUCTS).iter().enumerate() {
        let Some(id) = product.text("id") else { continue };
        let name = format!("Product {}:", quoted(id));
        let it = Subject::Part(&format!("project.metadata.products[{index}]"), &name);
        if !id.trim().is_empty() && !seen.insert(id) {
            let message = "an earlier product has this id, and wins.";
            found.warning("product-duplicate-id", it, ".id", message);
        }
        if !ids::is_kebab_case(id) {
            let message = "the id should be lower-case words joined by hyphens.";
            found.warning("product-invalid-id", it, ".id", message);
        }
    }
}

fn check_membership(
    it: Subject,
    node: &Node,
    declared: &IndexMap<&str, &Value>,
    found: &mut Findings,
) {
    let Some(product) = node.product() else { return };
    if !node.is_surface() && !node.is(Species::Acceptance) {
        let message =
            "only flows, views and acceptances name a product; the rest follow from edges.";
        found.warning("product-membership-wrong-species", it, PATH, message);
    } else if let Some(definition) = declared.get(product) {
        let offered = definition.list("platforms");
        for platform in node.list("platforms").iter().filter(|it| !offered.contains(it)) {
            let message = format!(
                "its product {} doesn't ship on {}.",
                quoted(product),
                shown(Some(platform))
            );
            found.warning("product-platform-not-in-menu", it, ".platforms", message);
        }
    } else {
        let message =
            format!("no product {} is declared. Add it with update_project.", quoted(product));
        found.warning("product-unknown-reference", it, PATH, message);
    }
}

/// For each node that has a `covers` edge, the products that its anchors name.
fn anchor_products(graph: &Graph) -> HashMap<&str, BTreeSet<&str>> {
    let mut anchors = HashMap::<_, BTreeSet<_>>::default();
    for (edge, [_, target]) in graph.edges().iter().zip(graph.ends()) {
        if edge.is(EdgeType::Covers) {
            let product = target.and_then(|target| graph.nodes()[target].product());
            anchors.entry(edge.source()).or_default().extend(product);
        }
    }
    anchors
}
