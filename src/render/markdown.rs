//! The pieces of which our Markdown is made.

use itertools::Itertools;

use super::escape::harmless;
use crate::error::shortened;

/// A Mermaid chart as a code block that GitHub and others draw. A chart's labels have no backticks,
/// so nothing in it can close the fence.
pub fn mermaid_block(chart: &str) -> String {
    format!("```mermaid\n{chart}```\n")
}

/// Someone's text on one line, cut to `most` characters. It can't become markup, a link, a mention or
/// a reference to an issue.
pub(crate) fn text(text: &str, most: usize) -> String {
    let line = shortened(&one_line(text), most);
    let mut escaped = String::with_capacity(line.len());
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        let follows_word = escaped.ends_with(char::is_alphanumeric);
        let leads_word = letters.peek().is_some_and(|next| next.is_alphanumeric());
        match letter {
            // GitHub looks for these in the rendered text, so only a zero-width space disarms them.
            '@' => escaped += "@&#8203;",
            '#' => escaped += "\\#&#8203;",
            '<' => escaped += "&lt;",
            '_' if follows_word && leads_word => escaped.push(letter),
            '.' if escaped.ends_with("www") => escaped += "\\.",
            ':' if letters.peek() == Some(&' ') => escaped.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '~' | '&' | '$' | ':' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    harmless(&escaped)
}

/// The same at the start of a line, where it must not open a list or underline a heading either.
pub(crate) fn paragraph(line: &str) -> String {
    let mut escaped = text(line, usize::MAX);
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    let openers: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if escaped[digits..].starts_with(openers) {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// Only a plain web address becomes a link. `label` is Markdown already.
pub(crate) fn link(label: &str, url: &str) -> Option<String> {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    let breaks_out = |c: char| c.is_whitespace() || "<>\\`\"".contains(c);
    if !is_web || url.contains(breaks_out) || harmless(url) != url {
        return None;
    }
    Some(format!("[{label}]({})", url.replace('(', "%28").replace(')', "%29")))
}

/// An id or a path as a code span, or as text if a span in a table couldn't hold it.
pub(crate) fn code(name: &str) -> String {
    const MOST: usize = 200;
    let line = shortened(&one_line(name), MOST);
    if line.is_empty() || line.contains(['`', '|', '\\', '@', '<']) {
        text(name, MOST)
    } else {
        harmless(&format!("`{line}`"))
    }
}

/// A name as a code span outside a table, where it can be copied as it is. Nothing in it can close
/// the span, whose fence is longer than any run of backticks in it.
pub(crate) fn span(name: &str) -> String {
    const MOST: usize = 200;
    let line = shortened(&one_line(name), MOST);
    if line.is_empty() {
        return line;
    }
    let longest = line.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    harmless(&format!("{fence}{gap}{line}{gap}{fence}"))
}

/// A heading and a table, or nothing if there are no rows. The cells are Markdown already.
pub(crate) fn table<const N: usize>(
    heading: &str,
    columns: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
    most: usize,
) -> String {
    let total = rows.len();
    if total == 0 {
        return String::new();
    }
    let mut table =
        format!("\n#### {heading}\n\n| {} |\n|{}\n", columns.join(" | "), "---|".repeat(N));
    for row in rows.take(most) {
        table += &format!("| {} |\n", row.join(" | "));
    }
    if total > most {
        table += &format!("\nAnd {} more.\n", total - most);
    }
    table
}

/// The fullest text that fits in a pull-request comment. `write` takes the most rows of a table.
pub(crate) fn comment(write: impl Fn(usize) -> String) -> String {
    // A comment holds 65,536 characters. This leaves room for a check and a diff in one, and keeps
    // the text within a tool's result.
    const MAX_BYTES: usize = 30_000;
    let mut texts = [40, 20, 10, 5, 2].into_iter().map(&write);
    texts.find(|text| text.len() <= MAX_BYTES).unwrap_or_else(|| write(0))
}

/// As in "1 error" and "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).join(" ")
}
