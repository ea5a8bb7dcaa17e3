//! Keeps someone else's text from giving orders to a terminal or a CI runner, and from reordering
//! what is printed around it.

/// The text with each harmful character as a `\u` escape. In JSON they occur only inside strings,
/// so JSON keeps its meaning. Text that is added later never changes the escapes so far.
pub fn harmless(text: &str) -> String {
    let (mut safe, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, c) in text.char_indices() {
        if !is_ordinary(c) && is_harmful(&text[..at], c) {
            safe += &text[copied..at];
            safe += &format!("\\u{:04x}", u32::from(c));
            copied = at + c.len_utf8();
        }
    }
    safe + &text[copied..]
}

/// Whether a character is harmless wherever it stands. Nearly all of a report's are.
#[inline]
pub(super) fn is_ordinary(c: char) -> bool {
    matches!(c, ' '..='~') && c != ':' && c != '['
}

/// Whether a character that follows `before` would be acted on instead of shown.
pub(super) fn is_harmful(before: &str, c: char) -> bool {
    match c {
        '\n' | '\t' => false,
        // GitHub obeys `::name::` at the start of a line, also after white space.
        ':' => before.strip_suffix(':').is_some_and(|start| {
            let mut visible = start.chars().filter(|c| !c.is_whitespace() || "\r\n".contains(*c));
            visible.next_back().is_none_or(char::is_whitespace)
        }),
        // GitHub, Azure and TeamCity obey `##[`, `##vso[` and `##teamcity[` anywhere in a line.
        '[' => before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with("##"),
        // These set the direction of text, or break its line.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' => true,
        '\u{2066}'..='\u{2069}' => true,
        // A terminal's escapes and GitLab's section markers need a control character.
        _ => c.is_control(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::harmless;

    const PIECES: &str = "(:|::|#|##|vso|\\[|\\\\| |\u{a0}|\n|\r|\u{1b}|\u{202e}|é){0,12}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_command_is_left_and_json_keeps_its_meaning(start in PIECES, end in PIECES) {
            let text = format!("{start}{end}");
            let safe = harmless(&text);
            prop_assert!(!safe.lines().any(|line| line.trim_start().starts_with("::")));
            for harmful in ["##[", "##vso[", "\r", "\u{1b}", "\u{202e}"] {
                prop_assert!(!safe.contains(harmful));
            }
            prop_assert!(safe.starts_with(&harmless(&start)));
            prop_assert_eq!(&harmless(&safe), &safe);
            let json = Value::from(text);
            prop_assert_eq!(harmless(&json.to_string()).parse::<Value>().unwrap(), json);
        }
    }
}
