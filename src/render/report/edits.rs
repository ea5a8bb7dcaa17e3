//! What happened to one field, as a reviewer wants it told: a sentence, the changed words, or the steps.

use std::fmt::Debug;

use foldhash::HashSet;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::drawing::Mark;
use super::flows::{self, Step};
use super::{text, words};
use crate::model::hunks::{Span, hunks};
use crate::model::results::FieldChange;
use crate::model::{Graph, Json, Node, Object, metadata};

/// How many unchanged words stay on each side of a change.
const CONTEXT: usize = 8;
/// Comparing takes the square of what differs, so a longer difference is shown as replaced whole.
const MOST_COMPARED: usize = 3_000;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Edit {
    Said { sentence: String },
    Words { label: String, runs: Vec<(Option<Mark>, String)> },
    Steps { steps: Vec<(Option<Mark>, StepLine)> },
}

/// A step or a branch, with how deep it lies in other branches.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct StepLine {
    depth: usize,
    text: String,
    /// Today's id, so that a renamed screen is the same step.
    id: Option<String>,
}

/// A node before and after, each with the graph that it is in.
pub(super) fn of_node([old, new]: [(&Graph, &Node); 2], change: &FieldChange) -> Option<Edit> {
    let (before, after) = (old.1, new.1);
    let moved = |from: Option<&str>, to: Option<&str>| Some(format!("from {} to {}", from?, to?));
    let path: Vec<&str> = change.field.split('.').collect();
    let sentence = match path[..] {
        ["id"] | ["metadata", metadata::PREVIOUS_IDS] => return None,
        ["title"] => format!("Renamed from “{}”.", before.title()),
        ["status"] => format!("Moved from {} to {}.", before.status_name(), after.status_name()),
        ["metadata", metadata::PLATFORM_STATUSES, platform] => {
            let [from, to] = [before, after].map(|node| node.status_on(platform));
            if from == to {
                return None;
            }
            format!("Moved {} on {}.", moved(from, to)?, words::platform(platform))
        }
        ["metadata", metadata::BLOCKED_BY] => {
            let [from, to] = [before, after]
                .map(|it| it.blocked_by().map(|id| new.0.current(id).map_or(id, Node::title)));
            match to {
                _ if from == to => return None,
                Some(blocker) => format!("Now blocked by: {blocker}"),
                None => "No longer blocked.".to_owned(),
            }
        }
        ["metadata", metadata::PLATFORM_SCREENSHOTS, ..] => {
            format!("Changed the {}.", words::field(&change.field))
        }
        ["metadata", metadata::PLAYLIST, "entries"] => {
            let [from, to] = [old, new].map(|(graph, flow)| {
                let mut lines = Vec::new();
                flatten(&flows::of_flow(graph, flow), 0, [graph, new.0], &mut lines);
                lines
            });
            return if from == to { None } else { Some(Edit::Steps { steps: steps(&from, &to) }) };
        }
        _ => return Some(of_field([before.to_object(), after.to_object()], change)),
    };
    Some(Edit::Said { sentence })
}

/// Any field of a node or of the project. The change's own values are cut short, so it reads them again.
pub(super) fn of_field(objects: [Object; 2], change: &FieldChange) -> Edit {
    let [old, new] = objects.map(Value::Object);
    let whole =
        |object| change.field.split('.').try_fold(object, |value: &Value, key| value.get(key));
    let (from, to) = (whole(&old).or(change.from.as_ref()), whole(&new).or(change.to.as_ref()));
    let label = words::capitalized(&words::field(&change.field));
    if [from, to].into_iter().flatten().all(Value::is_array) {
        return Edit::Said { sentence: format!("{label}: {}.", members(from, to)) };
    }
    let [from, to] = [from, to].map(|value| value.map(text::of_json).unwrap_or_default());
    Edit::Words { label, runs: changed_words(&from, &to) }
}

/// As in "added a and b; removed c".
fn members(from: Option<&Value>, to: Option<&Value>) -> String {
    let only_in = |one: Option<&Value>, other: Option<&Value>| -> Vec<String> {
        let [one, other] =
            [one, other].map(|list| list.and_then(Value::as_array).into_iter().flatten());
        let other: HashSet<String> = other.map(Value::to_string).collect();
        let name = |member: &Value| {
            let name = ["title", "url", "id"].iter().find_map(|key| member.filled(key));
            name.map_or_else(|| text::of_json(member), str::to_owned)
        };
        one.filter(|member| !other.contains(&member.to_string())).map(name).collect()
    };
    let (mut removed, new) = (only_in(from, to), only_in(to, from));
    let (changed, added): (Vec<_>, Vec<_>) =
        new.into_iter().partition(|name| removed.contains(name));
    removed.retain(|name| !changed.contains(name));
    let parts = [("added", added), ("changed", changed), ("removed", removed)];
    let parts = parts.iter().filter(|(_, names)| !names.is_empty());
    let told = parts.map(|(verb, names)| format!("{verb} {}", words::listed(names))).join("; ");
    if told.is_empty() { "put in another order".to_owned() } else { told }
}

/// Both lists as one, in runs of what is kept, removed and added.
fn compared<'a, T: Debug + PartialEq>(from: &'a [T], to: &'a [T]) -> Vec<(Option<Mark>, &'a [T])> {
    let start = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let end = from[start..]
        .iter()
        .rev()
        .zip(to[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let [old, new] = [from, to].map(|list| &list[start..list.len() - end]);
    let mut runs = vec![(None, &from[..start])];
    if old.len().min(new.len()) > MOST_COMPARED {
        runs.extend([(Some(Mark::Removed), old), (Some(Mark::Added), new)]);
    } else {
        let as_lines = |list: &[T]| list.iter().map(|it| format!("{it:?}\n")).join("");
        let part = |list: &'a [T], span: Span| &list[span.first - 1..span.end - 1];
        let mut kept = 1;
        for [removed, added] in hunks(&as_lines(old), &as_lines(new)) {
            runs.extend([
                (None, part(old, Span { first: kept, end: removed.first })),
                (Some(Mark::Removed), part(old, removed)),
                (Some(Mark::Added), part(new, added)),
            ]);
            kept = removed.end;
        }
        runs.push((None, &old[kept - 1..]));
    }
    runs.push((None, &from[from.len() - end..]));
    runs.retain(|(_, run)| !run.is_empty());
    runs
}

fn changed_words(from: &str, to: &str) -> Vec<(Option<Mark>, String)> {
    let [from, to] = [from, to].map(|text| text.split_whitespace().collect_vec());
    if from == to {
        return vec![(None, "Only the spacing changed.".to_owned())];
    }
    let runs = compared(&from, &to);
    let shortened = |(at, &(mark, words)): (usize, &(Option<Mark>, &[&str]))| {
        let head = if at == 0 { 0 } else { CONTEXT };
        let tail = if at + 1 == runs.len() { 0 } else { CONTEXT };
        if mark.is_some() || words.len() <= head + tail + CONTEXT {
            return (mark, words.join(" "));
        }
        (mark, [&words[..head], &["…"], &words[words.len() - tail..]].concat().join(" "))
    };
    runs.iter().enumerate().map(shortened).collect()
}

/// `graph` is the one that the steps are from, and `today` the one after the change.
fn flatten(steps: &[Step], depth: usize, [graph, today]: [&Graph; 2], lines: &mut Vec<StepLine>) {
    let line = |depth, text: &str| StepLine { depth, text: text.to_owned(), id: None };
    for step in steps {
        match step {
            Step::Node(position) => {
                let then = &graph.nodes()[*position];
                let now = today.current(then.id());
                let id = now.map(|node| node.id().to_owned());
                lines.push(StepLine { id, ..line(depth, now.unwrap_or(then).title()) });
            }
            Step::Remark(text) => lines.push(line(depth, text)),
            Step::Choice { question, branches } => {
                lines.push(line(depth, question));
                for (label, steps) in branches {
                    lines.push(line(depth + 1, &format!("If {label}:")));
                    flatten(steps, depth + 2, [graph, today], lines);
                }
            }
        }
    }
}

/// The new steps in order, with the removed ones where they were. One that is both has moved.
fn steps(from: &[StepLine], to: &[StepLine]) -> Vec<(Option<Mark>, StepLine)> {
    let runs = compared(from, to).into_iter();
    let mut lines: Vec<_> =
        runs.flat_map(|(mark, run)| run.iter().map(move |line| (mark, line))).collect();
    let removed = lines.iter().enumerate().filter(|(_, (mark, _))| *mark == Some(Mark::Removed));
    let mut removed = removed.map(|(at, &(_, line))| ((&line.id, &line.text), at)).into_group_map();
    let mut left = HashSet::default();
    for (mark, line) in lines.iter_mut().filter(|(mark, _)| *mark == Some(Mark::Added)) {
        if let Some(old_place) = removed.get_mut(&(&line.id, &line.text)).and_then(Vec::pop) {
            *mark = Some(Mark::Moved);
            left.insert(old_place);
        }
    }
    let kept = lines.into_iter().enumerate().filter(|(at, _)| !left.contains(at));
    kept.map(|(_, (mark, line))| (mark, line.clone())).collect()
}
