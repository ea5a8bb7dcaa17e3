//! Respells the valid Kotlin that the grammar can't read. Every token stays on its line.

/// The grammar takes these for modifiers even where they are names.
const MODIFIERS: [&str; 10] = [
    "open",
    "final",
    "abstract",
    "sealed",
    "public",
    "private",
    "protected",
    "internal",
    "external",
    "override",
];
const MOST_MODIFIERS: usize = 6;
const RAW_QUOTE: &str = "\"\"\"";

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Braces,
    Parentheses,
    /// The code in `${…}`.
    Template,
    Text,
    RawText,
}

pub(in crate::code::extract) fn respelt(source: &str) -> String {
    let (mut rest, mut spelt, mut within) = (source, String::new(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let length = match within.last() {
            Some(Within::Text | Within::RawText) => text_token(rest, &mut spelt, &mut within),
            _ => code_token(rest, &mut spelt, &mut within),
        };
        let length = length.unwrap_or_else(|| {
            spelt.push(first);
            first.len_utf8()
        });
        rest = rest.get(length..).unwrap_or_default();
    }
    // The grammar's scanner never stops on a file that ends in the middle of an annotation.
    spelt + "\n"
}

/// Gives the length of what it has respelt, or `None` if the next character stays as it is.
fn text_token(rest: &str, spelt: &mut String, within: &mut Vec<Within>) -> Option<usize> {
    let is_raw = within.last() == Some(&Within::RawText);
    if rest.starts_with("${") {
        within.push(Within::Template);
        return copy("${", spelt);
    }
    if is_raw && rest.starts_with(RAW_QUOTE) {
        within.pop();
        spelt.push_str(RAW_QUOTE);
        return Some(rest.len() - rest.trim_start_matches('"').len());
    }
    if !is_raw && rest.starts_with('\\') {
        return copy(rest.get(..2)?, spelt);
    }
    if !is_raw && rest.starts_with(['"', '\n']) {
        within.pop();
    }
    None
}

fn code_token(rest: &str, spelt: &mut String, within: &mut Vec<Within>) -> Option<usize> {
    match rest.chars().next()? {
        '/' if rest.starts_with("//") => return Some(rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/*") => {
            let comment = block_comment(rest);
            spelt.push(' ');
            spelt.extend(comment.matches('\n'));
            return Some(comment.len());
        }
        '"' if rest.starts_with(RAW_QUOTE) => {
            within.push(Within::RawText);
            return copy(RAW_QUOTE, spelt);
        }
        '"' => within.push(Within::Text),
        '\'' if rest.starts_with("'\\") => return copy(rest.get(..4)?, spelt),
        '\'' => return copy(rest.get(..3).filter(|it| it.ends_with('\''))?, spelt),
        '`' => return copy(rest.get(..rest.get(1..)?.find(['`', '\n'])? + 2)?, spelt),
        // The dollars before a text only say how its templates are marked.
        '$' => return respell_plain_text(rest, spelt).or(Some(1)),
        '{' => within.push(Within::Braces),
        '(' => within.push(Within::Parentheses),
        ')' => _ = within.pop_if(|it| *it == Within::Parentheses),
        // Type arguments may not end with a comma, and a list may not be empty.
        ',' if rest.get(1..)?.trim_start().starts_with('>') => return Some(1),
        ']' if spelt.trim_end().ends_with('[') => spelt.push('0'),
        // The last member of a class must be ended, also on the line of the closing brace.
        '}' => {
            let before = spelt.trim_end_matches([' ', '\t']);
            let is_ended = before.ends_with(['\n', '{', ';']) || before.ends_with("->");
            if within.pop() == Some(Within::Braces) && !is_ended {
                spelt.push(';');
            }
        }
        // With a variance, `get<Order>(id)` can't be read as two comparisons.
        '<' if starts_type_arguments(spelt, rest.get(1..)?) => {
            spelt.push_str("<out ");
            return Some(1);
        }
        '@' => return respell_annotation(rest, spelt, within.is_empty()),
        first if first.is_alphabetic() || first == '_' => return respell_word(rest, spelt),
        _ => {}
    }
    None
}

/// In `$$"${port}"`, one dollar starts no template.
fn respell_plain_text(rest: &str, spelt: &mut String) -> Option<usize> {
    const START: &str = "$$\"";
    let (text, _) = rest.strip_prefix(START)?.split_once('"')?;
    if text.is_empty() || text.contains(['\\', '\n']) || text.contains("$$") {
        return None;
    }
    spelt.extend(["\"", &text.replace('$', "\\$"), "\""]);
    Some(START.len() + text.len() + 1)
}

fn starts_type_arguments(before: &str, after: &str) -> bool {
    const MOST_CHARACTERS: usize = 200;
    let is_in_type = |it: &char| it.is_alphanumeric() || "_.,?*<> \n".contains(*it);
    before.ends_with(char::is_alphanumeric)
        && !before.ends_with("super")
        && after.trim_start().starts_with(char::is_uppercase)
        && after.chars().take(MOST_CHARACTERS).take_while(is_in_type).any(|it| it == '>')
}

fn respell_annotation(rest: &str, spelt: &mut String, is_top_level: bool) -> Option<usize> {
    let (name, before) = (word(rest.get(1..)?), spelt.trim_end());
    if before.ends_with([':', '(', '<', '=']) || before.ends_with("->") {
        // On a function's type, it would take the type's parentheses for its arguments.
        return if name == "Composable" { Some(name.len() + 1) } else { None };
    }
    // Without a modifier before it, a whole declaration may be read as an annotated expression.
    let starts_line = before.is_empty() || spelt.get(before.len()..)?.contains('\n');
    let mut words = rest.split_whitespace().take(MOST_MODIFIERS);
    let annotated = words.find(|it| !it.starts_with('@') && !MODIFIERS.contains(it)).map(word);
    let is_part = name == "file" || matches!(annotated, Some("constructor" | "get" | "set"));
    if is_top_level && starts_line && !is_part {
        spelt.push_str("public ");
    }
    None
}

fn respell_word(rest: &str, spelt: &mut String) -> Option<usize> {
    let word = word(rest);
    let after = rest.get(word.len()..)?.trim_start();
    let is_name = after.starts_with(['.', '=', ':', ',', '(', ')', '[', '?', '}']);
    if is_name && MODIFIERS.contains(&word) {
        spelt.extend(["`", word, "`"]);
    } else if word == "if" && !after.starts_with(['(', '/']) {
        // A guard in a `when` is read as one more condition.
        spelt.push(',');
    } else {
        spelt.push_str(word);
    }
    Some(word.len())
}

fn word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

fn copy(token: &str, spelt: &mut String) -> Option<usize> {
    spelt.push_str(token);
    Some(token.len())
}

/// Comments may be nested.
fn block_comment(text: &str) -> &str {
    let (mut end, mut depth) = (2, 1);
    while depth > 0 && end < text.len() {
        match text.as_bytes().get(end..end + 2) {
            Some(b"/*") => (end, depth) = (end + 2, depth + 1),
            Some(b"*/") => (end, depth) = (end + 2, depth - 1),
            _ => end += 1,
        }
    }
    text.get(..end).unwrap_or(text)
}
