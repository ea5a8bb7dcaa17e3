//! A test's name as the source spells it, and as its results will.

use itertools::Itertools;
use tree_sitter::Node;

use crate::code::extract::builder::children;
use crate::code::paths::HOLE;
use crate::code::proof::inventory::Block;
use crate::code::proof::stack::{Rule, TestStack};
use crate::error::shortened;

/// The rest of a longer name is a hole.
const MAX_NAME_CHARACTERS: usize = 300;

#[derive(Default)]
pub(super) struct Title {
    written: String,
    /// With a hole for each part that is computed.
    reported: String,
}

pub(super) fn is_text(node: Node) -> bool {
    node.kind().contains("string")
}

impl Title {
    pub fn plain(name: &str) -> Self {
        Self { written: name.to_owned(), reported: name.to_owned() }
    }

    /// That of a test without a name, such as RSpec's `it { is_expected.to be_empty }`.
    pub fn generated() -> Self {
        Self { written: String::new(), reported: HOLE.into() }
    }

    /// From a call's first argument. RSpec adds a text that follows it.
    pub fn of_arguments(arguments: &[Node], source: &str) -> Self {
        let mut title = Self::default();
        arguments.iter().take(1).for_each(|it| title.add(*it, source));
        if let Some(second) = arguments.get(1).filter(|it| it.kind() == "string") {
            title.add_text(" ");
            title.add(*second, source);
        }
        title
    }

    fn add_text(&mut self, text: &str) {
        self.written += text;
        self.reported += text;
    }

    fn add(&mut self, node: Node, source: &str) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let text = source.get(node.byte_range()).unwrap_or_default();
            let is_sum = node.child_by_field_name("operator").is_some_and(|it| it.kind() == "+");
            match node.kind() {
                "escape_sequence" => self.add_text(&unescaped(text)),
                "constant" | "scope_resolution" | "simple_symbol" => self.add_text(text),
                kind if kind.ends_with("_fragment") || kind.ends_with("_content") => {
                    self.add_text(text)
                }
                _ if is_sum || is_text(node) => pending.extend(children(node).into_iter().rev()),
                _ => {
                    self.written += text;
                    self.reported.push(HOLE);
                }
            }
        }
    }

    /// A block with these names. `head` is all that comes before the body.
    pub fn block(self, stack: &TestStack, rule: &Rule, head: &str) -> Block {
        let own = if rule.is_template { with_holes(stack, &self.reported) } else { self.reported };
        let aliases =
            rule.reported_as.iter().map(|it| it.replace('*', "\0").replace("{name}", &own));
        let displayed = stack
            .display_name
            .iter()
            .filter_map(|it| it.regex())
            .flat_map(|it| it.captures_iter(head));
        let displayed = displayed.map(|it| with_holes(stack, &it[1]));
        let reported = [own.clone()].into_iter().chain(aliases).chain(displayed.take(2));
        named(&self.written, reported)
    }
}

pub(super) fn named(written: &str, reported: impl IntoIterator<Item = String>) -> Block {
    let cut = |name: String| match name.char_indices().nth(MAX_NAME_CHARACTERS) {
        Some((end, _)) => format!("{}{HOLE}", &name[..end]),
        None => name,
    };
    Block {
        name: shortened(&written.split_whitespace().join(" "), MAX_NAME_CHARACTERS),
        reported: reported.into_iter().map(cut).collect(),
        ..Block::default()
    }
}

pub(super) fn with_holes(stack: &TestStack, name: &str) -> String {
    match stack.placeholders.as_ref().and_then(|it| it.regex()) {
        Some(placeholders) => placeholders.replace_all(name, "\0").replace("%%", "%"),
        None => name.to_owned(),
    }
}

/// What an escape such as `\'`, `\n` or `\u00e9` stands for in a name.
fn unescaped(escape: &str) -> String {
    let rest = escape.get(1..).unwrap_or_default();
    let digits = rest.strip_prefix(['u', 'U', 'x']).map(|it| it.trim_matches(['{', '}']));
    match digits.and_then(|it| char::from_u32(u32::from_str_radix(it, 16).ok()?)) {
        Some(character) => character.into(),
        None if matches!(rest, "n" | "r" | "t" | "\n") => " ".to_owned(),
        None => rest.to_owned(),
    }
}
