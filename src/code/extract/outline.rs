//! The keys of a JSON or YAML file, each with its line. YAML's anchors and tags are not followed.

/// A key comes before the keys within it, which are deeper. A list adds no key of its own.
pub(super) struct Entry<'a> {
    pub depth: usize,
    pub key: &'a str,
    /// Empty unless it is a scalar.
    pub value: &'a str,
    pub line: usize,
}

pub(super) fn outline(source: &str) -> Vec<Entry<'_>> {
    let (source, mut entries) = (source.trim_start_matches('\u{feff}'), Vec::new());
    if source.trim_start().starts_with('{') {
        flow(source, 0, 1, &mut entries);
        return entries;
    }
    // What is deeper than a key with a value is more of that value.
    let mut scalar_depth = usize::MAX;
    for (text, line) in source.lines().zip(1..) {
        let content = text.trim_start_matches([' ', '-']);
        let depth = text.len() - content.len();
        if depth > scalar_depth || content.starts_with('#') {
            continue;
        }
        if content.starts_with('{') {
            flow(content, depth, line, &mut entries);
            continue;
        }
        let content = content.split(" #").next().unwrap_or_default().trim_end();
        let pair = content.split_once(": ").or_else(|| Some((content.strip_suffix(':')?, "")));
        let Some((key, value)) = pair else { continue };
        let value = if value.starts_with('&') { "" } else { value.trim() };
        entries.push(Entry { depth, key: unquoted(key), value: unquoted(value), line });
        if value.starts_with(['{', '[']) {
            flow(value, depth, line, &mut entries);
        }
        scalar_depth = if value.is_empty() { usize::MAX } else { depth };
    }
    entries
}

/// The keys that lie directly within some entries, each with all that lies within it.
pub(super) fn members<'e, 'a>(
    mut entries: &'e [Entry<'a>],
) -> impl Iterator<Item = (&'e Entry<'a>, &'e [Entry<'a>])> {
    std::iter::from_fn(move || {
        let (first, rest) = entries.split_first()?;
        let (within, later) =
            rest.split_at(rest.iter().take_while(|it| it.depth > first.depth).count());
        entries = later;
        Some((first, within))
    })
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// JSON, or a part of YAML that is written with braces.
fn flow<'a>(mut rest: &'a str, mut depth: usize, mut line: usize, entries: &mut Vec<Entry<'a>>) {
    let mut is_value = false;
    while let Some(first) = rest.chars().next() {
        let length = token_length(rest, first);
        let Some((token, later)) = rest.split_at_checked(length) else { return };
        match first {
            '{' => (depth, is_value) = (depth + 1, false),
            '}' => depth = depth.saturating_sub(1),
            '[' | ']' | ',' => is_value = false,
            ':' => is_value = true,
            '\n' => line += 1,
            ' ' | '\t' => {}
            _ if later.trim_start().starts_with(':') => {
                entries.push(Entry { depth, key: unquoted(token), value: "", line });
            }
            _ => {
                if is_value && let Some(entry) = entries.last_mut() {
                    entry.value = unquoted(token);
                }
            }
        }
        rest = later;
    }
}

fn token_length(text: &str, first: char) -> usize {
    let (mut later, mut is_escaped) = (text.char_indices().skip(1), false);
    let end = match first {
        '{' | '}' | '[' | ']' | ',' | ':' | ' ' | '\t' | '\n' => Some(1),
        '"' | '\'' => {
            let closes = |(_, it): &(usize, char)| {
                let closes = *it == first && !is_escaped;
                is_escaped = *it == '\\' && !is_escaped;
                closes
            };
            later.find(closes).map(|(at, _)| at + 1)
        }
        _ => later
            .find(|(at, it)| ",]}\n".contains(*it) || text[*at..].starts_with(": "))
            .map(|(at, _)| at),
    };
    end.unwrap_or(text.len())
}
