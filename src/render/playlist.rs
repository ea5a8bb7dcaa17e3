//! A flow's playlist as a Mermaid flowchart, read from top to bottom.

use super::mermaid::{Flowchart, classes, label, shape};
use crate::error::Result;
use crate::model::{Graph, Node, Species};
use crate::projection::playlist_chart::{PlaylistChart, StepKind};
use crate::projection::subgraph::Subgraph;

/// The most entries and branches drawn. Each brings one arrow, and Mermaid draws 500.
const MOST_STEPS: usize = 400;
/// Within both Mermaid's 50,000 characters and every host's cap on a result.
const MOST_BYTES: usize = 28_000;

/// A flow as its playlist with one level of sub-flows open, and any other node among its neighbours.
pub(crate) fn or_neighbours(graph: &Graph, position: usize) -> Result<Flowchart> {
    let node = &graph.nodes()[position];
    if node.is(Species::Flow) {
        return Ok(flowchart(graph, node, 1));
    }
    let around: Vec<usize> =
        graph.links(position).filter_map(|link| link.other).chain([position]).collect();
    super::mermaid::flowchart(&Subgraph::induced(graph, &around, |_| true))
}

/// Opens sub-flows `depth` levels down. A chart that would be too large is cut, and says so.
pub(crate) fn flowchart(graph: &Graph, flow: &Node, depth: u64) -> Flowchart {
    let mut most = MOST_STEPS;
    loop {
        let chart = PlaylistChart::of(graph, flow, depth, most);
        let mermaid = draw(&chart);
        if mermaid.len() <= MOST_BYTES {
            let (node_count, edge_count) = (chart.steps.len(), chart.arrows.len());
            return Flowchart { mermaid, node_count, edge_count };
        }
        most /= 2;
    }
}

fn draw(chart: &PlaylistChart) -> String {
    let mut lines = vec!["flowchart TD".to_owned()];
    draw_steps(chart, None, "  ", &mut lines);
    for arrow in &chart.arrows {
        let name = arrow.branch.map(|branch| label(chart.branches[branch].label));
        let text = name.map(|name| format!("|\"{name}\"|")).unwrap_or_default();
        lines.push(format!("  n{} -->{text} n{}", arrow.from, arrow.to));
    }
    let statuses = chart.steps.iter().filter_map(|step| match step.kind {
        StepKind::Node(node) | StepKind::Cycle(node) => node.status(),
        _ => None,
    });
    lines.extend(classes(statuses));
    lines.join("\n") + "\n"
}

/// The steps that lie directly in one sub-flow, or in none, and then the sub-flows there.
fn draw_steps(chart: &PlaylistChart, inside: Option<usize>, indent: &str, lines: &mut Vec<String>) {
    for (number, step) in chart.steps.iter().enumerate().filter(|(_, it)| it.inside == inside) {
        let ((open, close), status) = match step.kind {
            StepKind::Start | StepKind::End => (("((", "))"), None),
            StepKind::Node(node) | StepKind::Cycle(node) => (shape(node.species()), node.status()),
            StepKind::Choice(_) => (("{", "}"), None),
            StepKind::Missing(_) | StepKind::Unreadable | StepKind::LeftOut(_) => {
                (shape(None), None)
            }
        };
        let class = status.map(|status| format!(":::{status}")).unwrap_or_default();
        let text = label(&step.kind.caption());
        lines.push(format!("{indent}n{number}{open}\"{text}\"{close}{class}"));
    }
    for (number, opened) in chart.opened.iter().enumerate().filter(|(_, it)| it.inside == inside) {
        lines.push(format!("{indent}subgraph f{number}[\"{}\"]", label(opened.flow.title())));
        draw_steps(chart, Some(number), &format!("{indent}  "), lines);
        lines.push(format!("{indent}end"));
    }
}
