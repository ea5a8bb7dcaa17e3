//! One thing that is wrong with a map. It lies beside the error type, because a refusal carries findings.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::model::args::Fix;

/// One thing that is wrong with a map.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub(crate) path: String,
    pub(crate) rule: Cow<'static, str>,
    /// It names entities by id and never by position, so that it stays the same across a write.
    pub(crate) message: String,
    pub(crate) severity: Seriousness,
    /// A change for `apply_changes` that mends it. Several findings may share one.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "shared")]
    pub(crate) fix: Option<Arc<Mend>>,
    /// After a write or its refusal, whether the map had this fault before the call.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) preexisting: bool,
    /// In the refusal of a batch, the last change that touched what is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) index: Option<usize>,
    /// The keys that another validator gave it, and that we don't know.
    #[serde(flatten)]
    pub(crate) unknown: Map<String, Value>,
    #[serde(skip)]
    pub(crate) position: Position,
    /// The nodes and edges that it is about, the likeliest cause first.
    #[serde(skip)]
    pub(crate) ids: Vec<String>,
}

fn shared<S: Serializer>(fix: &Option<Arc<Mend>>, serializer: S) -> Result<S::Ok, S::Error> {
    fix.as_deref().serialize(serializer)
}

/// The change that mends a finding.
#[derive(Debug, Serialize)]
#[serde(tag = "tool", content = "arguments", rename_all = "snake_case")]
pub(crate) enum Mend {
    /// A patch that is made from a damaged node's own JSON. It can have a value to
    /// choose in place of any word, so it fits no argument struct until that is filled in.
    UpdateNode { node_id: String, patch: Value },
    #[serde(untagged)]
    Fix(Box<Fix>),
}

/// Where in the stored arrays a finding's subject is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Position {
    Node(usize),
    Edge(usize),
    Elsewhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Seriousness {
    Error,
    Warning,
}

impl Finding {
    pub(crate) fn error(rule: impl Into<Cow<'static, str>>, path: String, message: String) -> Self {
        Self {
            path,
            rule: rule.into(),
            message,
            severity: Seriousness::Error,
            fix: None,
            preexisting: false,
            index: None,
            unknown: Map::new(),
            position: Position::Elsewhere,
            ids: Vec::new(),
        }
    }

    /// A finding of another validator, such as the hosted service's, in its own words.
    pub(crate) fn foreign(json: &Value, severity: Seriousness) -> Self {
        let mut unknown = json.as_object().cloned().unwrap_or_default();
        let mut take =
            |key| unknown.shift_remove(key).and_then(|it| it.as_str().map(str::to_owned));
        let [path, rule, message, ..] =
            ["path", "rule", "message", "severity", "preexisting", "index"].map(&mut take);
        let message = message.or(json.as_str().map(str::to_owned)).unwrap_or_default();
        let finding = Self::error(rule.unwrap_or_default(), path.unwrap_or_default(), message);
        Self { severity, unknown, ..finding }
    }

    /// Where it is, such as `nodes[3].metadata.stage`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The rule's id, such as `valid-stage`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// What is wrong and how to mend it.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// An error makes the map invalid; a warning doesn't.
    pub fn is_error(&self) -> bool {
        self.severity == Seriousness::Error
    }

    /// The change for `apply_changes` that mends it, as JSON text.
    #[doc(hidden)]
    pub fn fix(&self) -> Option<String> {
        self.fix.as_deref().map(|fix| json!(fix).to_string())
    }

    pub(crate) fn advise(&mut self, sentence: &str) {
        self.message = format!("{} {sentence}", self.message);
    }

    /// Names a likelier cause than the subject itself: a flow, say, is broken by the change that
    /// took its view away.
    pub(crate) fn also_about(&mut self, id: &str) {
        self.ids.insert(0, id.to_owned());
    }
}
