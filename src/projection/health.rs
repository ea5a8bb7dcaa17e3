//! The nodes that the map says too little about. The overview counts them, and `list_nodes` lists them.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::subgraph::walk;
use crate::model::metadata::{CONTEXT, GHERKIN};
use crate::model::words::HealthKey;
use crate::model::{EdgeType, Graph, Json, Link, Node, Species, Status};

const USES: [EdgeType; 3] = [EdgeType::Calls, EdgeType::Queries, EdgeType::Displays];

/// A test for whether the node at a position has a fault.
pub(crate) fn check(graph: &Graph) -> impl Fn(usize, HealthKey) -> bool {
    let reached = LazyCell::new(|| reached_from_roots(graph));
    move |position, key| {
        let node = &graph.nodes()[position];
        if node.is_archived() || node.is_planning() {
            return false;
        }
        match key {
            HealthKey::Unreachable => {
                node.is_surface() && !reached.is_empty() && !reached.contains(&position)
            }
            HealthKey::WithoutEdges => graph.links(position).next().is_none(),
            HealthKey::WithoutDescription => !is_described(node),
            HealthKey::WithoutScreenshot => node.is(Species::View) && !node.has_screenshot(),
            HealthKey::CoveringNothing => {
                node.is(Species::Acceptance)
                    && graph.targets(position, EdgeType::Covers).next().is_none()
            }
            // Only the `code` layer knows which of them have tests, so the caller narrows these.
            HealthKey::Untested => node.is(Species::Acceptance),
            HealthKey::UnusedEndpoint => {
                node.is(Species::ApiEndpoint) && is_unused(graph, position)
            }
            HealthKey::UnusedTable => node.is(Species::DataModel) && is_unused(graph, position),
        }
    }
}

/// What is only planned has no users yet, and what is archived uses nothing.
fn is_unused(graph: &Graph, position: usize) -> bool {
    let mut users = USES.into_iter().flat_map(|edge_type| graph.sources(position, edge_type));
    let is_built = matches!(
        graph.nodes()[position].status(),
        Some(Status::Development | Status::Releasing | Status::Live)
    );
    is_built && users.all(|user| graph.nodes()[user].is_archived())
}

/// What a count of unused endpoints or tables leaves out.
pub(crate) fn unused_note(graph: &Graph) -> String {
    let unknown = "Unused means that nothing on the map uses it: outside callers, jobs and other products are unknown.";
    if graph.project().code_stacks().is_empty() {
        format!(
            "{unknown} The code was not scanned, so edges may be missing too; sync_map draws them."
        )
    } else {
        format!("{unknown} So is what lies in check_map's blind spots.")
    }
}

fn is_described(node: &Node) -> bool {
    let has = |key| node.metadata().is_some_and(|metadata| metadata.filled(key).is_some());
    node.description().is_some()
        || (node.is(Species::Acceptance) && has(GHERKIN))
        || (node.is(Species::Decision) && has(CONTEXT))
}

/// What `composes` edges reach from the project's root, or from a product's own. An archived
/// node is gone, so no way leads through it.
fn reached_from_roots(graph: &Graph) -> HashSet<usize> {
    let products = graph.project().products();
    let roots = products.values().filter_map(|product| product.text("root_node_id"));
    let roots = roots.chain(graph.project().root_node_id()).filter_map(|id| graph.position(id));
    let composes = |link: &Link, to: usize| {
        link.is_outgoing && link.edge.is(EdgeType::Composes) && !graph.nodes()[to].is_archived()
    };
    walk(graph, roots, None, composes).iter().map(|visit| visit.node).collect()
}
