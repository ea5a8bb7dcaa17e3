//! The two small languages of a code rule: globs for files, and regular expressions for their text.

use globset::{Glob, GlobBuilder, GlobSet};
use regex::bytes::{Regex, RegexBuilder};

const MAX_PATTERN_BYTES: usize = 4_000;
const MAX_GLOB_BYTES: usize = 1_000;
const MAX_COMPILED_BYTES: usize = 4 << 20;
const MAX_GLOB_BRACES: usize = 20;

/// `*` stays within a segment, and `**/` is any depth. The error is the end of a sentence.
pub(crate) fn glob(text: &str) -> Result<GlobSet, String> {
    GlobSet::new([parse_glob(text)?]).map_err(|error| error.kind().to_string())
}

/// What `glob` would say, without the cost of compiling.
pub(crate) fn glob_fault(text: &str) -> Option<String> {
    parse_glob(text).err()
}

fn parse_glob(text: &str) -> Result<Glob, String> {
    if text.len() > MAX_GLOB_BYTES || text.matches('{').count() > MAX_GLOB_BRACES {
        return Err(format!("it is past {MAX_GLOB_BYTES} bytes or {MAX_GLOB_BRACES} braces"));
    }
    let glob = GlobBuilder::new(text).literal_separator(true).backslash_escape(true).build();
    glob.map_err(|error| error.kind().to_string())
}

/// A regular expression that finds names in a file's bytes, whatever their encoding.
pub(crate) struct Pattern(Regex);

impl Pattern {
    /// The error is the end of a sentence.
    pub fn new(text: &str) -> Result<Self, String> {
        if text.len() > MAX_PATTERN_BYTES {
            return Err(format!("it is longer than {MAX_PATTERN_BYTES} bytes"));
        }
        match RegexBuilder::new(text).size_limit(MAX_COMPILED_BYTES).build() {
            Ok(regex) if regex.is_match(b"") => Err("it matches the empty string".to_owned()),
            Ok(regex) => Ok(Self(regex)),
            Err(regex::Error::CompiledTooBig(_)) => Err("it is too large to compile".to_owned()),
            // The lines before the last only draw the pattern again.
            Err(error) => Err(error.to_string().rsplit("error: ").next().unwrap_or("").to_owned()),
        }
    }

    /// Each match's name, and the offset at which that starts. The name is the groups that took
    /// part, or the whole match if the pattern has no groups.
    ///
    /// A match in which no group takes part names nothing. That stands in for look-around: an early
    /// alternative can consume a comment, so that the later ones never see it.
    pub fn names(&self, bytes: &[u8]) -> impl Iterator<Item = (String, usize)> {
        let skipped = usize::from(self.0.captures_len() > 1);
        self.0.captures_iter(bytes).filter_map(move |captures| {
            let groups: Vec<_> = captures.iter().skip(skipped).flatten().collect();
            let texts: Vec<_> =
                groups.iter().map(|group| String::from_utf8_lossy(group.as_bytes())).collect();
            let name = texts.join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
            if name.is_empty() { None } else { Some((name, groups.first()?.start())) }
        })
    }
}
