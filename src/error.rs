//! The one error type: a message for a person or a model, and details for a program.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal or a failure. It serializes as a tool's refusal does: `{message, …}`.
#[derive(Clone, Debug, Serialize)]
pub struct Error {
    message: String,
    #[serde(flatten)]
    details: Box<Map<String, Value>>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), details: Box::default() }
    }

    /// Refuses an id that names nothing, and offers the nearest ones that do.
    pub(crate) fn unknown<'a>(
        what: &str,
        id: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let nearest = nearest(id, known, 5);
        let advice = match nearest.is_empty() {
            true => "There are none.".to_owned(),
            false => format!("Nearest: {}.", nearest.join(", ").replace('\n', "\\n")),
        };
        Self::new(format!("There is no {what} {}. {advice}", quoted(id))).with("nearest", nearest)
    }

    pub(crate) fn with(mut self, key: &str, detail: impl Serialize) -> Self {
        self.details.insert(key.to_owned(), serde_json::to_value(detail).unwrap_or_default());
        self
    }

    /// Says where it happened, ahead of what happened.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Adds a sentence to the message.
    pub(crate) fn and(mut self, sentence: &str) -> Self {
        self.message = format!("{} {sentence}", self.message);
        self
    }

    /// Passes every text, in the message and in the details, through `rewrite`.
    pub(crate) fn rewritten(self, rewrite: &dyn Fn(&str) -> String) -> Self {
        let details = Box::new(rewritten_fields(*self.details, rewrite));
        Self { message: rewrite(&self.message), details }
    }

    /// What was wrong, where, and what to do next.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A detail of the refusal, such as `findings` or `nearest`.
    pub fn detail(&self, key: &str) -> Option<&Value> {
        self.details.get(key)
    }
}

fn rewritten_fields(
    fields: Map<String, Value>,
    rewrite: &dyn Fn(&str) -> String,
) -> Map<String, Value> {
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

/// `return Err(…)` with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// The start of a text, with an ellipsis if there was more than `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A caller's or a file's text for use in a message, where it must not flood the reader or
/// start a line of its own.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 120).replace('\n', "\\n"))
}

/// The `most` candidates that look most like `word`, best first.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<String> {
    let comparable = |text: &str| shortened(text, 120).to_lowercase();
    let word = comparable(word);
    let score = |candidate: &'a str| {
        let text = comparable(candidate);
        let contained = f64::from(text.contains(&word) || word.contains(&text)) / 2.0;
        (strsim::normalized_damerau_levenshtein(&word, &text) + contained, candidate)
    };
    let mut scored: Vec<(f64, &str)> = candidates.into_iter().map(score).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    scored.iter().take(most).map(|(_, candidate)| shortened(candidate, 120)).collect()
}
