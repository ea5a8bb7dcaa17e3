//! The access token. It has no `Debug` and no `Display`, so it can't be printed by accident.

use crate::error::{Error, Result, refuse};

/// A token of this length can't be part of an ordinary word.
const DISTINCTIVE: usize = 8;

pub(super) struct Token(String);

impl Token {
    pub fn new(text: &str) -> Result<Self> {
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            refuse!(
                Configuration,
                "ARKAIK_TOKEN holds a space, a line break or a character that is not ASCII. \
                 Set it to the token alone, without `Bearer`."
            );
        }
        Ok(Self(text.to_owned()))
    }

    pub(super) fn authorization(&self) -> String {
        format!("Bearer {}", self.0)
    }

    /// The text without the token, which a service or a proxy may have echoed.
    pub fn scrub(&self, text: &str) -> String {
        let mut scrubbed = String::with_capacity(text.len());
        let mut copied = 0;
        for (start, token) in text.match_indices(&self.0) {
            let end = start + token.len();
            let is_inside_a_word = text[..start].ends_with(char::is_alphanumeric)
                || text[end..].starts_with(char::is_alphanumeric);
            if token.len() >= DISTINCTIVE || !is_inside_a_word {
                scrubbed.extend([&text[copied..start], "[token]"]);
                copied = end;
            }
        }
        scrubbed + &text[copied..]
    }

    pub fn scrub_error(&self, error: Error) -> Error {
        error.rewritten(&|text| self.scrub(text))
    }
}
