//! A flow's playlist as a small graph: steps in order, and branches that part and join again.

use serde_json::Value;

use crate::model::playlist::{BRANCHES, Entry};
use crate::model::{Graph, Json, Node, Species, metadata};

/// What the two branches of a condition are called, in the order of `BRANCHES`.
const ANSWERS: [&str; 2] = ["yes", "no"];

/// The steps are in playlist order, and every arrow leads to a later one.
#[derive(Default)]
pub(crate) struct PlaylistChart<'a> {
    pub steps: Vec<ChartStep<'a>>,
    pub arrows: Vec<Arrow>,
    /// The names of the branches, in playlist order.
    pub branches: Vec<&'a str>,
    /// The sub-flows that were opened, each before those inside it.
    pub opened: Vec<Opened<'a>>,
}

pub(crate) struct ChartStep<'a> {
    pub kind: StepKind<'a>,
    /// The position in `opened` of the innermost sub-flow around the step.
    pub inside: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum StepKind<'a> {
    Start,
    End,
    /// A view, or a sub-flow that stays closed.
    Node(&'a Node),
    /// A flow that is reached again from inside itself, which only an invalid map has.
    Cycle(&'a Node),
    /// A condition or a junction, with its label.
    Choice(&'a str),
    /// An id that names no node.
    Missing(&'a str),
    /// An entry of no known shape.
    Unreadable,
    /// It takes the place of `End` in a chart that was cut, and counts the steps not drawn.
    LeftOut(usize),
}

pub(crate) struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The position in `branches` of the branch that the arrow begins.
    pub branch: Option<usize>,
}

pub(crate) struct Opened<'a> {
    pub flow: &'a Node,
    pub inside: Option<usize>,
}

impl<'a> PlaylistChart<'a> {
    /// Opens sub-flows `depth` levels down, and draws at most `most` entries and branches.
    pub fn of(graph: &'a Graph, flow: &'a Node, depth: u64, most: usize) -> Self {
        let mut builder = Builder { depth, room: most, flows: vec![flow], ..Builder::default() };
        builder.step(StepKind::Start);
        builder.play(graph, entries_of(flow));
        let last = match builder.left_out {
            0 => StepKind::End,
            count => StepKind::LeftOut(count),
        };
        builder.step(last);
        builder.chart
    }
}

impl StepKind<'_> {
    /// The words that a drawing puts on the step.
    pub fn caption(&self) -> String {
        match self {
            Self::Start => "Start".to_owned(),
            Self::End => "End".to_owned(),
            Self::Node(node) => node.title().to_owned(),
            Self::Cycle(flow) => format!("Back to {}", flow.title()),
            Self::Choice(label) => (*label).to_owned(),
            Self::Missing(id) => format!("{id} (not in the map)"),
            Self::Unreadable => "Unreadable step".to_owned(),
            Self::LeftOut(1) => "1 more step, not drawn".to_owned(),
            Self::LeftOut(count) => format!("{count} more steps, not drawn"),
        }
    }
}

#[derive(Default)]
struct Builder<'a> {
    chart: PlaylistChart<'a>,
    /// The arrows that have left a step and wait for the next one: that step, and their branch.
    loose_ends: Vec<(usize, Option<usize>)>,
    depth: u64,
    /// How many more entries and branches fit. It also bounds the recursion.
    room: usize,
    left_out: usize,
    /// The flows being played, outermost first.
    flows: Vec<&'a Node>,
    inside: Option<usize>,
}

impl<'a> Builder<'a> {
    fn play(&mut self, graph: &'a Graph, entries: &'a [Value]) {
        for (position, entry) in entries.iter().enumerate() {
            if self.room == 0 {
                self.left_out += step_count(&entries[position..]);
                break;
            }
            self.room -= 1;
            match Entry::of(entry) {
                Entry::Names(key) => self.reference(graph, entry.text(key)),
                Entry::Condition | Entry::Junction(_) => self.choice(graph, entry),
                Entry::Unknown => self.step(StepKind::Unreadable),
            }
        }
    }

    fn reference(&mut self, graph: &'a Graph, id: Option<&'a str>) {
        let Some(id) = id else { return self.step(StepKind::Unreadable) };
        let Some(node) = graph.node(id) else { return self.step(StepKind::Missing(id)) };
        if self.flows.iter().any(|playing| playing.id() == id) {
            return self.step(StepKind::Cycle(node));
        }
        let entries = entries_of(node);
        if entries.is_empty() || self.room == 0 || self.flows.len() as u64 > self.depth {
            return self.step(StepKind::Node(node));
        }
        let outside = self.inside.replace(self.chart.opened.len());
        self.chart.opened.push(Opened { flow: node, inside: outside });
        self.flows.push(node);
        self.play(graph, entries);
        self.flows.pop();
        self.inside = outside;
    }

    fn choice(&mut self, graph: &'a Graph, entry: &'a Value) {
        let (choice, mut joining) = (self.chart.steps.len(), Vec::new());
        self.step(StepKind::Choice(entry.filled("label").unwrap_or("?")));
        for (label, entries) in branches(entry) {
            if self.room == 0 {
                self.left_out += step_count(entries).max(1);
                continue;
            }
            self.room -= 1;
            let branch = if label.is_some() { Some(self.chart.branches.len()) } else { None };
            self.loose_ends = vec![(choice, branch)];
            self.chart.branches.extend(label);
            self.play(graph, entries);
            joining.append(&mut self.loose_ends);
        }
        self.loose_ends.extend(joining);
    }

    /// Adds a step, and leads the loose ends to it.
    fn step(&mut self, kind: StepKind<'a>) {
        let to = self.chart.steps.len();
        self.chart.steps.push(ChartStep { kind, inside: self.inside });
        for (from, branch) in std::mem::replace(&mut self.loose_ends, vec![(to, None)]) {
            self.chart.arrows.push(Arrow { from, to, branch });
        }
    }
}

pub(crate) fn entries_of(node: &Node) -> &[Value] {
    match node.meta(metadata::PLAYLIST) {
        Some(playlist) if node.is(Species::Flow) => playlist.list("entries"),
        _ => &[],
    }
}

/// Each branch of an entry, with its name.
pub(crate) fn branches(entry: &Value) -> Vec<(Option<&str>, &[Value])> {
    match Entry::of(entry) {
        Entry::Condition => {
            let named = ANSWERS.into_iter().zip(BRANCHES);
            named.map(|(answer, key)| (Some(answer), entry.list(key))).collect()
        }
        Entry::Junction(cases) => {
            cases.iter().map(|case| (case.filled("label"), case.list("entries"))).collect()
        }
        Entry::Names(_) | Entry::Unknown => Vec::new(),
    }
}

/// A sub-flow counts as one step.
fn step_count(entries: &[Value]) -> usize {
    let inner = entries.iter().flat_map(branches).map(|(_, entries)| step_count(entries));
    entries.len() + inner.sum::<usize>()
}
