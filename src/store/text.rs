//! Reads a map's files as people save them: in either Unicode encoding.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use serde_json::Value;

use crate::error::{Error, Result, error};
use crate::file;
use crate::model::journal_text::is_conflict_marker;
use crate::model::json::{self, SyntaxError};

/// A JSON file's value, or `None` if there is no such file.
pub(crate) fn read_json(path: &Path) -> Result<Option<Value>> {
    file::read(path)?.map(|bytes| parse(path, &bytes, json::parse_stored)).transpose()
}

pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// UTF-8, or UTF-16 with a byte order mark. Nothing is ever guessed or replaced.
pub fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    json::decode(bytes).map_err(|line| {
error!(
            MalformedFile,
            "{}, line {line} is not UTF-8, or is cut off in the middle of a character. Mend that line, or save the file as UTF-8. It was left as it is.",
            path.display())
})
}

/// Decodes and parses, and explains a failure with the file, the line and the cause.
pub(crate) fn parse<T>(
    path: &Path,
    bytes: &[u8],
    parser: impl FnOnce(&str) -> Result<T, SyntaxError>,
) -> Result<T> {
    let text = decode(path, bytes)?;
    parser(&text).map_err(|error| match text.lines().position(is_conflict_marker) {
        Some(before) => error!(
            MalformedFile,
            "{}, line {} marks an unresolved git merge conflict. Resolve it, then call again.",
            path.display(),
            before + 1
        ),
        None => malformed(path, &error),
    })
}

pub(crate) fn malformed(path: &Path, error: &SyntaxError) -> Error {
    let path = path.display();
    if error.is_repeated_key {
        return error!(
            MalformedFile,
            "{path}, {error}. A merge conflict that was resolved by keeping both sides looks like this. Keep the value that is right, or split the object in two. The file was left as it is."
        );
    }
    error!(
        MalformedFile,
        "{path} is not valid JSON at {error}. Mend it there, or restore it from git."
    )
}
