//! The skill's copy in a project. It carries its own checksum, which tells a copy that we may
//! refresh or remove from one that someone has edited.

use twox_hash::XxHash3_64;

use super::part::Found;
use crate::host::COMMAND;

const SKILL: &str =
    include_str!(concat!(env!("OUT_DIR"), "/generated/checked-in/plugin/skills/arkaik/SKILL.md"));
/// How the plugin's copy starts the line that the stamp replaces.
const GENERATED: &str = "<!-- Generated from";
const STAMP: &str = "<!-- Written by";

pub(super) fn text() -> String {
    let stamp = stamp(SKILL, GENERATED);
    let lines = SKILL.lines().map(|line| if line.starts_with(GENERATED) { &stamp } else { line });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Compares by lines, since git may have checked the file out with CRLF.
pub(super) fn find(present: &str) -> Found {
    let expected = stamp(present, STAMP);
    if present.is_empty() {
        Found::Nothing
    } else if present.lines().eq(text().lines()) {
        Found::Current
    } else if present.lines().any(|line| line == expected) {
        Found::Outdated
    } else {
        Found::Adapted
    }
}

/// The stamp for a text's lines, apart from the one that starts with `left_out`.
fn stamp(text: &str, left_out: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with(left_out)).collect();
    let checksum = XxHash3_64::oneshot(lines.join("\n").as_bytes());
    format!(
        "{STAMP} `{COMMAND} setup`, which refreshes it unless it is edited. {checksum:016x} -->"
    )
}
