//! The one error type: a kind and details for a program, and a message for a person or a model.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use crate::finding::Finding;
use crate::model::Object;

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal or a failure. It serializes as a tool's refusal does: `{message, …}`.
#[derive(Clone, Debug, Serialize)]
pub struct Error {
    #[serde(skip)]
    kind: ErrorKind,
    message: String,
    #[serde(skip)]
    findings: Vec<Finding>,
    /// What a refusal has beside its message. The findings come first.
    #[serde(flatten)]
    details: Box<Object>,
}

/// What went wrong, in terms that a program can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The call can't be carried out as it stands. Correct its arguments.
    InvalidArguments,
    /// The map, or something that the call names in it, doesn't exist.
    NotFound,
    /// The map has errors, or would have after the write. [`Error::findings`] lists them.
    InvalidMap,
    /// A file can't be read as what it should be, or has an unresolved merge conflict.
    MalformedFile,
    /// Another writer got in the way. The same call may succeed later.
    Contention,
    /// The input or the result is past a stated limit.
    TooLarge,
    /// This backend, this build or these flags don't allow the call.
    Unsupported,
    /// A flag, an environment variable or a link file is wrong or missing.
    Configuration,
    /// The system refused to read or write.
    Io,
    /// Git failed, or is not installed.
    Git,
    /// The hosted service could not be reached, or refused the request.
    Service,
    /// A fault in this program.
    Internal,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), findings: Vec::new(), details: Box::default() }
    }

    /// Refuses an id that names nothing, and offers the nearest ones that do.
    pub(crate) fn unknown<'a>(
        what: &str,
        id: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let nearest = nearest(id, known, 5);
        let advice = if nearest.is_empty() {
            "There are none.".to_owned()
        } else {
            format!("Nearest: {}.", nearest.join(", ").replace('\n', "\\n"))
        };
        let message = format!("There is no {what} {}. {advice}", quoted(id));
        Self::new(ErrorKind::NotFound, message).with("nearest", nearest)
    }

    pub(crate) fn with(mut self, key: &str, detail: impl Serialize) -> Self {
        self.details.insert(key.to_owned(), json!(detail));
        self
    }

    pub(crate) fn with_findings(mut self, findings: Vec<Finding>) -> Self {
        self.details.shift_insert(0, "findings".to_owned(), json!(findings));
        Self { findings, ..self }
    }

    /// Says where it happened, ahead of what happened.
    #[doc(hidden)]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    pub(crate) fn with_message(self, message: String) -> Self {
        Self { message, ..self }
    }

    /// Adds a sentence to the message.
    #[doc(hidden)]
    pub fn and(mut self, sentence: &str) -> Self {
        self.message = format!("{} {sentence}", self.message);
        self
    }

    /// Passes every text, in the message and in the details, through `rewrite`.
    pub(crate) fn rewritten(mut self, rewrite: &dyn Fn(&str) -> String) -> Self {
        self.message = rewrite(&self.message);
        for finding in &mut self.findings {
            (finding.path, finding.message) = (rewrite(&finding.path), rewrite(&finding.message));
            finding.rule = rewrite(&finding.rule).into();
            finding.unknown = rewritten_fields(std::mem::take(&mut finding.unknown), rewrite);
        }
        *self.details = rewritten_fields(*self.details, rewrite);
        self
    }

    /// What went wrong, for a program to match on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What was wrong, where, and what to do next.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The validator's errors behind a refusal: 20 at most, but at least one of each rule.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// A detail of the refusal as JSON, such as `nearest` or `findings`.
    pub fn detail(&self, key: &str) -> Option<&Value> {
        self.details.get(key)
    }
}

fn rewritten_fields(fields: Object, rewrite: &dyn Fn(&str) -> String) -> Object {
    fields.into_iter().map(|(key, value)| (rewrite(&key), rewritten(value, rewrite))).collect()
}

fn rewritten(value: Value, rewrite: &dyn Fn(&str) -> String) -> Value {
    match value {
        Value::String(text) => rewrite(&text).into(),
        Value::Array(items) => items.into_iter().map(|item| rewritten(item, rewrite)).collect(),
        Value::Object(fields) => rewritten_fields(fields, rewrite).into(),
        other => other,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// An error of an `ErrorKind`, with a formatted message.
#[doc(hidden)]
#[macro_export]
macro_rules! __error {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*))
    };
}

/// Returns such an error.
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($error:tt)*) => {
        return Err($crate::error::error!($($error)*))
    };
}
pub use {__error as error, refuse};

/// The start of a text, with an ellipsis if there was more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A caller's or a file's text for use in a message, where it must not flood the reader or
/// start a line of its own.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 120).replace('\n', "\\n"))
}

/// The `most` candidates that look most like `word`, best first.
fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<String> {
    let likeness = likeness_to(word);
    let mut scored: Vec<(f64, &str)> =
        candidates.into_iter().map(|it| (likeness(it), it)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.iter().take(most).map(|(_, candidate)| shortened(candidate, 120)).collect()
}

/// The candidate that looks most like `word`, unless none looks much like it.
pub(crate) fn lookalike<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let likeness = likeness_to(word);
    nearest(word, candidates.into_iter().filter(|candidate| likeness(candidate) >= 0.4), 1).pop()
}

/// Rates a text from 0 to 1, with half a point more if it or the word contains the other.
fn likeness_to(word: &str) -> impl Fn(&str) -> f64 {
    let comparable = |text: &str| shortened(text, 120).to_lowercase();
    let word = comparable(word);
    move |candidate| {
        let text = comparable(candidate);
        let contained = f64::from(text.contains(&word) || word.contains(&text)) / 2.0;
        strsim::normalized_damerau_levenshtein(&word, &text) + contained
    }
}
