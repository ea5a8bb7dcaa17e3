//! The names that set a rule off, such as `express.**.get|post`.

use serde::Deserialize;

/// Between a name's segments, in any language.
pub const SEPARATORS: [char; 4] = ['.', '/', '\\', ':'];

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern(Vec<Segment>);

enum Segment {
    /// `**`
    Any,
    /// Words with `|` between them. In each, one `*` stands for any letters.
    Words(Vec<String>),
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let segment = |text: &str| match text {
            "**" => Segment::Any,
            _ => Segment::Words(text.split('|').map(str::to_owned).collect()),
        };
        Self(text.split(SEPARATORS).map(segment).collect())
    }
}

impl Pattern {
    /// The words that a name has to end with, if there is no `*` among them.
    pub fn last_words(&self) -> Option<&[String]> {
        match self.0.last()? {
            Segment::Words(words) if !words.iter().any(|word| word.contains('*')) => Some(words),
            _ => None,
        }
    }

    /// What each `*` and `**` stands for in a name that fits. A `**` takes as little as it can.
    pub fn captures(&self, name: &[&str]) -> Option<Vec<String>> {
        captures(&self.0, name)
    }
}

fn captures(pattern: &[Segment], name: &[&str]) -> Option<Vec<String>> {
    let Some((first, rest)) = pattern.split_first() else {
        return if name.is_empty() { Some(Vec::new()) } else { None };
    };
    let (captured, mut later) = match first {
        Segment::Any => (0..=name.len()).find_map(|taken| {
            let later = captures(rest, &name[taken..])?;
            Some((Some(name[..taken].join(".")), later))
        })?,
        Segment::Words(words) => {
            let (own, others) = name.split_first()?;
            let captured = words.iter().find_map(|word| match word.split_once('*') {
                Some((start, end)) => Some(Some(own.strip_prefix(start)?.strip_suffix(end)?)),
                None if word == own => Some(None),
                None => None,
            })?;
            (captured.map(str::to_owned), captures(rest, others)?)
        }
    };
    later.splice(..0, captured);
    Some(later)
}
