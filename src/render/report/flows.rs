//! The Flows view: each playlist drawn in order.

use foldhash::HashMap;
use minijinja::{Value, context};

use super::drawing::{BoxContent, CARD, Connector, ConnectorKind, Direction, Pair, Sketch};
use super::nodes::addressable;
use super::templates::Templates;
use crate::error::Result;
use crate::model::{Graph, Species};
use crate::projection::playlist_chart::{ChartStep, PlaylistChart, StepKind};

/// The most entries and branches that one flow's drawing holds.
const MOST_STEPS: usize = 120;
/// The room that a flow has in a wide window, in pixels.
const WIDEST: i32 = 940;

pub(super) fn view(templates: &Templates, graph: &Graph) -> Result<Value> {
    let mut flows: Vec<_> = addressable(graph).map(|(_, node)| node).collect();
    flows.retain(|node| node.is(Species::Flow));
    flows.sort_by_cached_key(|flow| flow.title().to_lowercase());

    // Most flows are a few steps in a row, and those share a handful of layouts.
    let mut layouts = HashMap::<Sketch, Value>::default();
    let mut drawn = Vec::new();
    // The view opens on the flow that has the most to show.
    let (mut first, mut most) = ("", 0);
    for flow in flows {
        // A sub-flow stays closed here, because its card is a link to its own drawing.
        let chart = PlaylistChart::of(graph, flow, 0, MOST_STEPS);
        if chart.steps.len() > most {
            (first, most) = (flow.id(), chart.steps.len());
        }
        let mut drawing = Value::UNDEFINED;
        if chart.steps.len() > 2 {
            let (contents, sketch) = boxes(&chart);
            let known = layouts.get(&sketch).cloned();
            let layout = known.map_or_else(|| layout(&sketch), Ok)?;
            layouts.insert(sketch, layout.clone());
            drawing = templates.draw("playlist", flow.title(), &contents, layout)?;
        }
        drawn.push(context! {
            id => flow.id(),
            title => flow.title(),
            status => flow.status_name(),
            description => flow.description(),
            drawing,
        });
    }
    templates.piece("flows", context! { flows => drawn, first })
}

/// A flow runs downwards, unless its branches side by side would be wider than its steps in a row.
fn layout(sketch: &Sketch) -> Result<Value> {
    let down = sketch.layout(Direction::Down)?;
    if down.width > WIDEST {
        let right = sketch.layout(Direction::Right(36))?;
        if right.width < down.width {
            return Ok(right.shown);
        }
    }
    Ok(down.shown)
}

/// The name of a branch is a box of its own, so that the layout makes room for it. The boxes are in
/// playlist order, which is how a screen reader tells them and a phone lists them.
fn boxes<'a>(chart: &PlaylistChart<'a>) -> (Vec<BoxContent<'a>>, Sketch) {
    let (mut contents, mut sketch) = (Vec::new(), Sketch::default());
    let (mut box_of_step, mut box_of_branch) = (Vec::new(), Vec::new());
    let mut branches = chart.branches.iter().peekable();
    for (position, step) in chart.steps.iter().enumerate() {
        while let Some(branch) = branches.next_if(|branch| branch.after == position) {
            let (from, to) = (box_of_step[branch.choice], contents.len());
            box_of_branch.push(to);
            sketch.lines.push(Connector { from, to, kind: ConnectorKind::Stem });
            sketch.sizes.push(label_size(branch.label));
            let (text, nesting) = (branch.label.to_owned(), chart.steps[branch.choice].nesting + 1);
            // A branch without steps is followed at once by another, or by a step outside it.
            let is_last = branches.peek().is_none_or(|next| next.after > position);
            let kind = if is_last && step.nesting >= nesting { "branch" } else { "branch onward" };
            contents.push(BoxContent { kind, text, nesting, ..BoxContent::default() });
        }
        let (content, size) = step_box(step);
        box_of_step.push(contents.len());
        sketch.sizes.push(size);
        contents.push(BoxContent { nesting: step.nesting, ..content });
    }
    for arrow in &chart.arrows {
        let from = arrow.branch.map_or(box_of_step[arrow.from], |branch| box_of_branch[branch]);
        sketch.lines.push(Connector {
            from,
            to: box_of_step[arrow.to],
            kind: ConnectorKind::Arrow,
        });
    }
    (contents, sketch)
}

fn step_box<'a>(step: &ChartStep<'a>) -> (BoxContent<'a>, Pair) {
    let (kind, size) = match step.kind {
        StepKind::Node(node) => {
            return (BoxContent { node_id: Some(node.id()), ..BoxContent::default() }, CARD);
        }
        StepKind::Start | StepKind::End => ("terminal", [60, 26]),
        StepKind::Choice(_) => ("choice", [240, 92]),
        StepKind::Cycle(_) | StepKind::Missing(_) | StepKind::Unreadable | StepKind::LeftOut(_) => {
            ("remark", CARD)
        }
    };
    (BoxContent { kind, text: step.kind.caption(), ..BoxContent::default() }, size)
}

/// Counting bytes gives wide scripts, such as Chinese, the room that they need.
fn label_size(label: &str) -> Pair {
    match label.len() {
        0..=5 => [52, 24],
        6..=13 => [108, 24],
        14..=25 => [CARD[0], 24],
        _ => [CARD[0], 38],
    }
}
