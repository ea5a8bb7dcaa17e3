//! All output for people. A map's texts are someone else's, so no control character in them gets
//! through to a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Prints text as it is, apart from control characters. A closed pipe is no error.
pub(super) fn print(text: &str) {
    let _ = io::stdout().write_all(harmless(text).as_bytes());
}

/// `println!` through `print`.
macro_rules! say {
    () => { $crate::cli::terminal::print("\n") };
    ($($text:tt)*) => { $crate::cli::terminal::print(&(format!($($text)*) + "\n")) };
}
pub(super) use say;

/// Writes a line to standard error.
pub(super) fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{}: {}", env!("CARGO_PKG_NAME"), harmless(message));
}

/// A text on one line, so that it can't pass for output of ours.
pub(super) fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}

/// As `\u` escapes, which leave JSON meaning the same.
fn harmless(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match (c.is_control() && c != '\n' && c != '\t') || reorders(c) {
            true => safe += &format!("\\u{:04x}", u32::from(c)),
            false => safe.push(c),
        }
    }
    safe
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
}

/// Prints in a style if the output is a terminal and `NO_COLOR` isn't set, and plainly otherwise.
pub(super) fn paint(style: Style, text: &str) {
    let wanted = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if wanted && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
    {
        let _ = write!(io::stdout(), "\x1b[{}m{}\x1b[0m", style as u8, harmless(text));
    } else {
        print(text);
    }
}

/// Relative to the working directory, if it lies below that.
pub(super) fn shown_path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// As in "1 error" and "2 errors".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
