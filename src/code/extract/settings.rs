//! A configuration file, such as `application.yml`, read as a module with a text for each dotted key.

use super::builder::Builder;

/// Other settings may be secrets, which must not get into the cache.
const PATH_WORDS: [&str; 4] = ["path", "prefix", "version", "endpoint"];

pub(super) fn schema(b: &mut Builder, source: &str) {
    // The keys that the current line lies within, each with its indentation.
    let mut keys: Vec<(usize, &str)> = Vec::new();
    let mut section = None;
    for line in source.lines() {
        // The later documents are those of other profiles.
        if matches!(line.trim_end(), "---" | "#---") && !keys.is_empty() {
            break;
        }
        let entry = line.trim_start();
        if let Some(name) = line.trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            section = Some(name);
        }
        let Some((key, value)) = entry.split_once(['=', ':']) else { continue };
        if entry.starts_with(['#', '!', '-']) {
            continue;
        }
        let indentation = line.len() - entry.len();
        keys.retain(|(outer, _)| *outer < indentation);
        keys.push((indentation, key.trim_start_matches("export ").trim().trim_matches('"')));
        let value = value.split(" #").next().unwrap_or_default().trim();
        let value = value.trim_end_matches(',').trim_matches(['"', '\'']);
        let is_path =
            value.starts_with('/') || PATH_WORDS.iter().any(|it| key.to_lowercase().contains(it));
        // A URL may hold a password or a token.
        if is_path && !value.is_empty() && !value.contains("://") {
            let name: Vec<&str> = section.into_iter().chain(keys.iter().map(|it| it.1)).collect();
            let text = b.text(value);
            b.declare(&name.join("."), text);
        }
    }
}
