//! Which products each node belongs to.

use foldhash::HashMap;

use super::subgraph::walk;
use crate::error::{Error, Result};
use crate::model::{EdgeType, Graph, Link, Node, Species};

/// For each node, its products; `None` if it is in every one.
pub(super) struct Membership<'a>(Vec<Option<Vec<&'a str>>>);

impl<'a> Membership<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let nodes = graph.nodes();
        let mut products: Vec<_> = (0..nodes.len()).map(|node| declared(graph, node)).collect();

        let mut members = HashMap::<&str, Vec<usize>>::default();
        for (node, own) in products.iter().enumerate() {
            own.iter().flatten().for_each(|product| members.entry(product).or_default().push(node));
        }
        let is_used = |link: &Link, target: usize| {
            use EdgeType::{Calls, Displays, Queries};
            link.is_outgoing
                && matches!(link.edge.edge_type(), Some(Calls | Displays | Queries))
                && matches!(
                    nodes[target].species(),
                    Some(Species::ApiEndpoint | Species::DataModel)
                )
        };
        for (product, members) in members {
            for visit in walk(graph, members, None, is_used).iter().filter(|visit| visit.depth > 0)
            {
                products[visit.node].get_or_insert_default().push(product);
            }
        }
        Self(products)
    }

    pub fn includes(&self, node: usize, product: &str) -> bool {
        self.0[node].as_ref().is_none_or(|products| products.contains(&product))
    }
}

/// The products of a flow, a view or an acceptance. Those of other nodes follow from these.
fn declared(graph: &Graph, position: usize) -> Option<Vec<&str>> {
    let node = &graph.nodes()[position];
    if node.is_planning() {
        return Some(Vec::new());
    }
    if node.is_surface() {
        return Some(node.product().into_iter().collect());
    }
    node.is(Species::Acceptance).then(|| {
        let anchors =
            graph.targets(position, EdgeType::Covers).map(|anchor| &graph.nodes()[anchor]);
        let anchors: Vec<&Node> = anchors.collect();
        let owners = if anchors.is_empty() { vec![node] } else { anchors };
        owners.into_iter().filter_map(Node::product).collect()
    })
}

/// A test for the nodes of the product that a caller named; of all nodes if there is none.
pub(super) fn scope<'a>(
    graph: &'a Graph,
    product: Option<&'a str>,
) -> Result<impl Fn(usize) -> bool> {
    let declared = graph.project().products();
    if let Some(product) = product.filter(|product| !declared.contains_key(product))
        && !graph.nodes().iter().any(|node| node.product() == Some(product))
    {
        return Err(Error::unknown("product", product, declared.into_keys()));
    }
    let scope = product.map(|product| (Membership::of(graph), product));
    Ok(move |node| scope.as_ref().is_none_or(|(members, product)| members.includes(node, product)))
}
