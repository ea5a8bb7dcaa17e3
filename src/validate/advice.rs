//! The way out of each error that a stored map has. A write's own mistakes get no such advice,
//! because the way out of those is to correct the call.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::fixes;
use crate::finding::{Finding, Mend, Position};
use crate::model::args::{AddEdge, Fix, RemoveEdge, UpdateProject};
use crate::model::{Edge, EdgeType, Graph, Node, Species};

/// How a value that a person or an agent still has to choose starts, in a finding's `fix`.
pub(crate) const CHOOSE: &str = "<choose ";

enum WayOut {
    /// The journal lacks an event, which the next write appends.
    NextWrite,
    /// There is one safe reading, which a repair takes.
    Repair,
    /// It takes judgement. This change for `apply_changes` is ready but for the value to choose.
    Mend(Arc<Mend>),
    /// The finding's own message says all that there is to say.
    AsSaid,
}

/// Adds to each error's message how to get rid of it, and gives it its `fix` if it needs one.
pub(crate) fn add<'a>(graph: &Graph, findings: impl IntoIterator<Item = &'a mut Finding>) {
    let errors: Vec<&mut Finding> = findings.into_iter().filter(|it| it.is_error()).collect();
    let on_cycles = errors.iter().filter(|error| error.rule() == "flow-cycle");
    let looping = on_cycles.flat_map(|error| error.ids.iter().cloned()).collect();
    let mut adviser = Adviser { graph, looping, node_fixes: HashMap::default() };
    for error in errors {
        match adviser.way_out(error) {
            WayOut::NextWrite => error.advise(
                "This blocks no write, and in a repository the next one corrects the journal.",
            ),
            WayOut::Repair => {
                error.advise("A repair mends it: call apply_changes with `repair: true`.")
            }
            WayOut::Mend(change) => {
                error.advise("Its `fix` is a change for apply_changes; fill in any `<choose …>`.");
                error.fix = Some(change);
            }
            WayOut::AsSaid => {}
        }
    }
}

/// Whether a repair may remove an edge that dangles. While a playlist names the missing node, it is
/// open whether the node or the entry is wrong. An edge of an unknown type may be a newer tool's.
pub(crate) fn can_drop(graph: &Graph, edge: &Edge) -> bool {
    let is_played = edge.is(EdgeType::Composes)
        && graph
            .position(edge.source())
            .is_some_and(|flow| graph.playlists_naming(edge.target()).binary_search(&flow).is_ok());
    let is_whole = ![edge.id(), edge.source(), edge.target()].contains(&"");
    is_whole && !is_played && edge.edge_type().is_some()
}

/// Whether a flow's playlist may name this node, so that only the edge is missing.
pub(crate) fn can_play(graph: &Graph, flow: &Node, id: &str) -> bool {
    let species = graph.node(id).and_then(Node::species);
    id != flow.id() && species.is_some_and(|it| EdgeType::Composes.allows(Species::Flow, it))
}

struct Adviser<'a> {
    graph: &'a Graph,
    /// The flows that reach themselves.
    looping: HashSet<String>,
    /// By node and field. All the findings about one field share a fix that mends the whole of it.
    node_fixes: HashMap<(usize, String), Option<Arc<Mend>>>,
}

impl Adviser<'_> {
    fn way_out(&mut self, error: &Finding) -> WayOut {
        match (error.rule(), error.position) {
            ("journal-shape" | "journal-event-shape" | "journal-event-envelope", _) => {
                WayOut::Repair
            }
            (rule, _) if rule.starts_with("journal-") => WayOut::NextWrite,
            ("bundle-shape", Position::Elsewhere) => WayOut::AsSaid,
            ("bundle-shape" | "duplicate-node-id" | "duplicate-edge-id", _) => WayOut::Repair,
            ("project-id-required" | "project-id-match", _) => WayOut::Repair,
            ("timestamp-required" | "view-card-variant", _) => WayOut::Repair,
            (_, Position::Node(position)) => self.for_node(error, position),
            (rule, Position::Edge(position)) => self.for_edge(rule, position),
            ("title-non-empty", _) => {
                fix(UpdateProject { title: Some(choose("a title")), ..UpdateProject::new() })
            }
            ("root-node-exists", _) => {
                let root = choose("a node's id, or an empty text for no root");
                fix(UpdateProject { root_node_id: Some(root), ..UpdateProject::new() })
            }
            _ => WayOut::AsSaid,
        }
    }

    fn for_node(&mut self, error: &Finding, position: usize) -> WayOut {
        let (graph, node) = (self.graph, &self.graph.nodes()[position]);
        let lacks_prefix = node.species().is_some() && Species::of_id(node.id()).is_none();
        // No change can name such a node until a repair has given it an id of its own.
        if lacks_prefix || graph.position(node.id()) != Some(position) {
            return if node.species().is_some() { WayOut::Repair } else { WayOut::AsSaid };
        }
        if error.rule() == "playlist-composes-coherence"
            && error.ids.get(1).is_some_and(|named| can_play(graph, node, named))
        {
            return WayOut::Repair;
        }
        // A path such as `nodes[3].metadata.refs[0].url` is about the field `refs`.
        let mut steps = error.path().split(['.', '[']).skip(2);
        let field = steps.find(|step| *step != "metadata").unwrap_or_default();
        let change = self.node_fixes.entry((position, field.to_owned())).or_insert_with(|| {
            let patch = fixes::patch(graph, node, field, &self.looping)?;
            Some(Arc::new(Mend::UpdateNode { node_id: node.id().to_owned(), patch }))
        });
        change.clone().map_or(WayOut::AsSaid, WayOut::Mend)
    }

    fn for_edge(&self, rule: &str, position: usize) -> WayOut {
        let (graph, edge) = (self.graph, &self.graph.edges()[position]);
        let removal = || fix(RemoveEdge::new(edge.id()));
        if rule == "dangling-edge" {
            return match edge.edge_type() {
                _ if can_drop(graph, edge) => WayOut::Repair,
                Some(_) => removal(),
                None => WayOut::AsSaid,
            };
        }
        let species = |id| graph.node(id).and_then(Node::species);
        let Some((source, target)) = species(edge.source()).zip(species(edge.target())) else {
            return WayOut::AsSaid;
        };
        match (EdgeType::between(source, target), edge.edge_type()) {
            (Some(fitting), _) => fix(AddEdge {
                replace: true,
                ..AddEdge::new(edge.source(), edge.target(), fitting)
            }),
            (None, Some(_)) => removal(),
            (None, None) => WayOut::AsSaid,
        }
    }
}

fn fix(change: impl Into<Fix>) -> WayOut {
    WayOut::Mend(Arc::new(Mend::Fix(Box::new(change.into()))))
}

pub(super) fn choose<T: From<String>>(what: &str) -> T {
    format!("{CHOOSE}{what}>").into()
}
