//! The means by which a rule reports what it finds.

use std::borrow::Cow;
use std::fmt::Display;

use foldhash::HashSet;
use serde_json::Value;

use crate::error::{quoted, shortened};
use crate::finding::{Finding, Position, Seriousness};
use crate::model::json::shown;
use crate::model::{Edge, Event, Node, Record, Word};

/// The faults of one version of a map, recognised in another wherever their entities have moved.
pub(crate) struct Known(HashSet<(Cow<'static, str>, String)>);

impl Known {
    pub fn new(findings: impl IntoIterator<Item = Finding>) -> Self {
        Self(findings.into_iter().map(|finding| (finding.rule, finding.message)).collect())
    }

    pub fn has(&self, finding: &Finding) -> bool {
        self.0.contains(&(finding.rule.clone(), finding.message.clone()))
    }
}

/// A rule's id, such as `valid-stage`.
pub(super) type RuleId = &'static str;

/// The thing that a rule is looking at. Nothing is formatted until something is found.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// Paths and messages are given whole.
    Bundle,
    Node(usize, &'a Node),
    Edge(usize, &'a Edge),
    Event(usize, &'a Event),
    /// Anything else, by its path and the words that open a message about it.
    Part(&'a str, &'a str),
}

#[derive(Default)]
pub(crate) struct Findings(pub Vec<Finding>);

impl Findings {
    /// `path` continues the subject's own, as in `.metadata.stage`.
    pub fn error(
        &mut self,
        rule: RuleId,
        of: Subject,
        path: impl Display,
        message: impl Display,
    ) -> &mut Finding {
        let named = |kind, id| format!("{kind} {}: ", quoted(id));
        let (start, opening) = match of {
            Subject::Bundle => (String::new(), String::new()),
            Subject::Node(index, node) => (format!("nodes[{index}]"), named("Node", node.id())),
            Subject::Edge(index, edge) => (format!("edges[{index}]"), named("Edge", edge.id())),
            Subject::Event(index, it) => (format!("journal[{index}]"), named("Event", it.id())),
            Subject::Part(start, opening) => (start.to_owned(), format!("{opening} ")),
        };
        let (position, ids) = match of {
            Subject::Node(index, node) => (Position::Node(index), vec![node.id()]),
            Subject::Edge(at, it) => (Position::Edge(at), vec![it.id(), it.source(), it.target()]),
            _ => (Position::Elsewhere, Vec::new()),
        };
        let ids = ids.into_iter().map(str::to_owned).collect();
        let (path, message) =
            (shortened(&format!("{start}{path}"), 2_000), format!("{opening}{message}"));
        self.0.push_mut(Finding { position, ids, ..Finding::error(rule, path, message) })
    }

    pub fn warning(
        &mut self,
        rule: RuleId,
        of: Subject,
        path: impl Display,
        message: impl Display,
    ) -> &mut Finding {
        let finding = self.error(rule, of, path, message);
        finding.severity = Seriousness::Warning;
        finding
    }

    /// It is an error if `value`, which is called `what`, is not a word of `W`.
    pub fn require_word<W: Word>(
        &mut self,
        rule: RuleId,
        of: Subject,
        path: impl Display,
        what: &str,
        value: &Value,
    ) {
        if let Some(message) = unknown_word::<W>(what, Some(value)) {
            self.error(rule, of, path, message);
        }
    }
}

/// What to say about `value` if it is not a word of `W`, which is called `what`.
pub(super) fn unknown_word<W: Word>(what: &str, value: Option<&Value>) -> Option<String> {
    let word = value.and_then(Value::as_str).unwrap_or_default();
    let complaint = || format!("{what} is {}. {}", shown(value), W::VOCABULARY.advice(word));
    W::parse(word).is_none().then(complaint)
}

/// The same for an entity's own field.
pub(super) fn unknown_field<W: Word>(what: &str, entity: &Record, key: &str) -> Option<String> {
    match entity.text(key).and_then(W::parse) {
        Some(_) => None,
        None => unknown_word::<W>(what, entity.field(key).as_deref()),
    }
}

/// What to say about a species or an edge type that we don't know. It may be no mistake, so nothing
/// advises deleting what has it.
pub(super) fn unknown_kind<W: Word>(what: &str, entity: &Record, key: &str) -> Option<String> {
    let complaint = unknown_field::<W>(what, entity, key)?;
    match entity.filled(key) {
        Some(word) if W::parse_loosely(word).is_none() => Some(format!(
            "{what} is {}. A newer Arkaik may have written it, and upgrading arkaik-mcp may help. If it is a slip, the known ones are: {}.",
            quoted(word),
            W::VOCABULARY.words.join(", ")
        )),
        _ => Some(complaint),
    }
}
