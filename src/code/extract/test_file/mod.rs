//! From one test file's text to its tests and suites, with their tags.
//!
//! The same grammars parse it as the product's code, but it is not lowered to a `Program`, which
//! drops comments and most annotations. A stack's rules pick the nodes of the syntax tree instead.

mod gherkin;
mod marks;
mod titles;

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashSet;
use itertools::Itertools;
use regex::Regex;
use tree_sitter::{Node, Parser};

use self::marks::Marked;
use self::titles::Title;
use super::builder::{child_of_kind, children};
use super::selection::{self, Format};
use super::{Fault, grammar, jvm, refusal};
use crate::code::program::Language;
use crate::code::proof::inventory::{Block, STACKS, TestFacts};
use crate::code::proof::stack::{Role, Rule, TestStack, fits, holds};
use crate::code::proof::tags::{self, Tag};
use crate::model::text_index::tokens;

/// Suites that are nested more deeply than this are not read.
const MAX_SUITES: usize = 30;
/// What is called is looked at only this far, since each link of a chain of calls holds all before it.
const MAX_CALLEE_LINKS: usize = 6;
const MOST_COMMENT_LINES: usize = 200;
const MOST_WORDS: usize = 200;
const MOST_ROUTES: usize = 20;
/// The kinds of node that stand before the declaration that they annotate.
const ANNOTATIONS: [&str; 2] = ["decorator", "attribute_item"];
/// The kinds of argument, beside texts, that can't be a test's body.
const OPTIONS: [&str; 3] = ["object", "pair", "simple_symbol"];
const PACKAGES: [&str; 3] = ["package_declaration", "package_header", "namespace_definition"];

static ROUTE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"["'`}](/[A-Za-z][^"'` \n?]{0,200})"#).ok());

/// As in Vitest's `importOriginal<typeof import("./api")>()`, which would cost the whole file.
static IMPORTED_TYPE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"typeof import\(["'][^"'\n]*["']\)"#).ok());

/// A file that can't be read has no tests, and says why.
pub(crate) fn unread(stack: usize, fault: Fault) -> TestFacts {
    TestFacts { stack, fault: Some(described(fault).to_owned()), ..TestFacts::default() }
}

fn described(fault: Fault) -> &'static str {
    match fault {
        Fault::Syntax => "has a syntax error",
        Fault::ConflictMarkers => "has conflict markers",
        Fault::TooLarge => "is minified or over 2 MiB",
        Fault::TooDeep => "is nested too deeply",
        Fault::NotText => "is not text",
        Fault::NotAtHand => "is not in this clone",
    }
}

/// `text` has no carriage returns.
pub(crate) fn facts(path: &str, stack: usize, text: &str) -> TestFacts {
    let format = selection::by_name(path).unwrap_or(Format::Page);
    if let Some(fault) = refusal(format, text) {
        return unread(stack, fault);
    }
    let Format::Code(language) = format else {
        return TestFacts {
            stack,
            blocks: gherkin::blocks(&STACKS[stack], text),
            ..TestFacts::default()
        };
    };
    let (source, mut parser) = (&*respelt(language, text), Parser::new());
    let tree = grammar(language, path).and_then(|(grammar, _)| {
        parser.set_language(&grammar).ok()?;
        parser.parse(source, None)
    });
    let Some(tree) = tree else { return unread(stack, Fault::Syntax) };
    let mut walk = Walk {
        stack: &STACKS[stack],
        source,
        lines: text.lines().collect(),
        blocks: Vec::new(),
        open: Vec::new(),
    };
    if walk.run(tree.root_node()).is_none() {
        return unread(stack, Fault::TooDeep);
    }
    let whole = Marked::new(source, "", Some(tree.root_node()), false);
    let (is_skipped, is_expected_to_fail) =
        (whole.has(&walk.stack.skipped), whole.has(&walk.stack.expected_to_fail));
    for block in &mut walk.blocks {
        block.is_skipped |= is_skipped;
        block.is_expected_to_fail |= is_expected_to_fail;
    }
    let declaration =
        children(tree.root_node()).into_iter().find(|it| PACKAGES.contains(&it.kind()));
    let package = declaration
        .and_then(|it| children(it).into_iter().find(|it| !it.kind().contains("annotation")));
    let claimed: HashSet<&str> =
        walk.blocks.iter().flat_map(|it| &it.tags).map(|it| it.text.as_str()).collect();
    let has_loose_tag = tags::find(text, 1).any(|it| !claimed.contains(it.text.as_str()));
    TestFacts {
        stack,
        has_loose_tag,
        driver: walk
            .stack
            .drivers
            .iter()
            .position(|it| fits(&it.files, path) || fits(&it.text, text)),
        package: package.map(|it| walk.text(it).to_owned()),
        blocks: walk.blocks,
        fault: if tree.root_node().has_error() {
            Some(described(Fault::Syntax).to_owned())
        } else {
            None
        },
    }
}

/// Valid code that a grammar can't read is respelt. Every token stays on its line.
fn respelt(language: Language, text: &str) -> Cow<'_, str> {
    match (language, IMPORTED_TYPE.as_ref()) {
        (Language::Kotlin, _) => jvm::kotlin_spelling::respelt(text).into(),
        (Language::TypeScript, Some(imported)) => imported.replace_all(text, "Imported"),
        _ => text.into(),
    }
}

struct Walk<'a> {
    stack: &'a TestStack,
    /// What was parsed. Kotlin's has lost its comments, but every token is on its line.
    source: &'a str,
    /// Those of the file as it is.
    lines: Vec<&'a str>,
    blocks: Vec<Block>,
    /// The blocks around the current node, each with the byte at which it ends.
    open: Vec<(usize, usize)>,
}

/// A call or a declaration, in the parts that rules ask about.
struct Head<'t> {
    title: Title,
    /// The row of its name.
    row: usize,
    /// The byte at which its body starts.
    end: usize,
    body: Option<Node<'t>>,
    /// Whether it is a test that has only a name so far.
    is_plan: bool,
}

impl<'a> Walk<'a> {
    fn text(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    fn line(&self, row: usize) -> &'a str {
        self.lines.get(row).map_or("", |it| it.trim())
    }

    /// Visits the nodes in the order of the text, without recursion. `None` if the suites are too deep.
    fn run(&mut self, root: Node) -> Option<()> {
        let (mut cursor, mut annotation) = (root.walk(), None);
        loop {
            let node = cursor.node();
            let is_annotation = ANNOTATIONS.contains(&node.kind());
            if is_annotation {
                annotation = annotation.or(Some(node));
            } else if node.is_named() && !node.is_extra() {
                self.close(node.start_byte());
                self.visit(node, annotation.take().unwrap_or(node));
                if self.open.len() > MAX_SUITES {
                    return None;
                }
            }
            if !is_annotation && !node.kind().contains("comment") && cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    self.close(usize::MAX);
                    return Some(());
                }
            }
        }
    }

    fn close(&mut self, byte: usize) {
        while let Some((block, _)) = self.open.pop_if(|(_, end)| *end <= byte) {
            self.blocks[block].end = self.blocks.len();
        }
    }

    /// `start` is the node itself, or the first annotation before it.
    fn visit(&mut self, node: Node, start: Node) {
        let parent = self.open.last().map(|(block, _)| *block);
        let in_test = parent.is_some_and(|it| self.blocks[it].is_test);
        let applies =
            |rule: &&Rule| rule.in_test == in_test && rule.nodes.iter().any(|it| it == node.kind());
        for rule in self.stack.rules.iter().filter(applies) {
            let head = if rule.call.is_some() {
                self.call(node, rule)
            } else {
                self.declaration(node, rule)
            };
            let Some(head) = head else { continue };
            let written = self.source.get(start.start_byte()..head.end).unwrap_or_default();
            let first_row = start.start_position().row;
            if !holds(&rule.annotated, written)
                || rule.unless.as_ref().is_some_and(|it| it.is_match(written))
            {
                continue;
            }
            let comments = self.comments(start, head.row);
            if !holds(&rule.commented, &comments.iter().map(|row| self.line(*row)).join("\n")) {
                continue;
            }
            let mut tags: Vec<Tag> =
                comments.iter().flat_map(|row| tags::find(self.line(*row), row + 1)).collect();
            tags.extend(tags::find(written, first_row + 1));
            tags.extend(
                head.body
                    .and_then(docstring)
                    .into_iter()
                    .flat_map(|it| tags::find(self.text(it), it.start_position().row + 1)),
            );
            let marked = Marked::new(self.source, written, head.body, rule.is == Role::Test);
            let around = parent.map(|it| &self.blocks[it]);
            let mut block = Block {
                parent,
                is_test: rule.is == Role::Test,
                line: head.row + 1,
                is_skipped: head.is_plan
                    || marked.has(&self.stack.skipped)
                    || around.is_some_and(|it| it.is_skipped),
                is_expected_to_fail: marked.has(&self.stack.expected_to_fail)
                    || around.is_some_and(|it| it.is_expected_to_fail),
                tags: distinct(tags),
                ..head.title.block(self.stack, rule, written)
            };
            if block.is_test {
                describe_code(&mut block, self.text(node));
            }
            self.open.push((self.blocks.len(), node.end_byte()));
            self.blocks.push(block);
            return;
        }
    }

    fn declaration<'t>(&self, node: Node<'t>, rule: &Rule) -> Option<Head<'t>> {
        let name =
            node.child_by_field_name("name").or_else(|| child_of_kind(node, "identifier"))?;
        let text = self.text(name).trim_matches('`');
        if !holds(&rule.named, text) {
            return None;
        }
        let body = node
            .child_by_field_name("body")
            .or_else(|| children(node).into_iter().find(|it| it.kind().ends_with("_body")));
        Some(Head {
            title: Title::plain(text),
            row: name.start_position().row,
            end: body?.start_byte(),
            body,
            is_plan: false,
        })
    }

    fn call<'t>(&self, node: Node<'t>, rule: &Rule) -> Option<Head<'t>> {
        if !holds(&rule.call, &self.callee(node, MAX_CALLEE_LINKS)?) {
            return None;
        }
        let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
        let is_code = |it: &&Node| it.kind().contains("func");
        let body = node.child_by_field_name("block").or(arguments.iter().rfind(is_code).copied());
        let title = match (&arguments[..], body) {
            // A subtest whose name is computed is one of its test's parameters.
            ([first, ..], _) if rule.in_test && !titles::is_text(*first) => return None,
            // Playwright's `test.skip(({ isMobile }) => isMobile, "why")` only sets a condition.
            ([first, _, ..], _) if is_code(&first) => return None,
            ([first, ..], None) if !titles::is_text(*first) => return None,
            ([], None) => return None,
            ([first, ..], _) if !is_code(&first) && first.kind() != "pair" => {
                Title::of_arguments(&arguments, self.source)
            }
            _ if rule.is == Role::Suite => Title::plain(""),
            _ => Title::generated(),
        };
        let end = body.map_or(node.end_byte(), |it| it.start_byte());
        let is_plan = rule.is == Role::Test
            && !rule.is_shared
            && body.is_none()
            && arguments.iter().all(|it| titles::is_text(*it) || OPTIONS.contains(&it.kind()));
        Some(Head { title, row: node.start_position().row, end, body, is_plan })
    }

    /// As in `it.each()`, whatever the arguments. `None` for what is no such chain of words.
    fn callee(&self, call: Node, links: usize) -> Option<String> {
        let Some(method) = call.child_by_field_name("method") else {
            return self.chain(call.child_by_field_name("function")?, links);
        };
        match call.child_by_field_name("receiver") {
            Some(receiver) => {
                Some(format!("{}.{}", self.chain(receiver, links)?, self.text(method)))
            }
            None => Some(self.text(method).to_owned()),
        }
    }

    fn chain(&self, node: Node, links: usize) -> Option<String> {
        let links = links.checked_sub(1)?;
        match node.kind() {
            "identifier" | "constant" => Some(self.text(node).to_owned()),
            "member_expression" | "selector_expression" => {
                let (object, member) = (node.named_child(0)?, *children(node).last()?);
                Some(format!("{}.{}", self.chain(object, links)?, self.text(member)))
            }
            "call_expression" => Some(self.callee(node, links)? + "()"),
            _ => None,
        }
    }

    /// The rows of the comment right above a node, and of those among its annotations.
    fn comments(&self, start: Node, name_row: usize) -> Vec<usize> {
        let (row, column) = (start.start_position().row, start.start_position().column);
        let line = |row: usize| self.line(row);
        let is_comment = |text: &str| {
            text.starts_with("//") || (text.starts_with('#') && !text.starts_with("#["))
        };
        // What stands in the middle of a line leaves the comment above to what starts that line.
        let before =
            self.source.get(start.start_byte() - column..start.start_byte()).unwrap_or_default();
        if !matches!(before.trim(), "" | "await" | "void") {
            return Vec::new();
        }
        let mut top = row;
        while let Some(above) = top.checked_sub(1) {
            if is_comment(line(above)) {
                top = above;
            } else if line(above).ends_with("*/")
                && let Some(opening) =
                    (0..=above).rev().take(MOST_COMMENT_LINES).find(|it| line(*it).contains("/*"))
                && line(opening).starts_with("/*")
            {
                top = opening;
            } else {
                break;
            }
        }
        (top..row).chain((row..name_row).filter(|it| is_comment(line(*it)))).collect()
    }
}

/// Python's, which is the text that a body starts with.
fn docstring(body: Node) -> Option<Node> {
    let statement = body.named_child(0)?;
    let first = if statement.kind() == "expression_statement" {
        statement.named_child(0)?
    } else {
        statement
    };
    if body.kind() == "block" && first.kind() == "string" { Some(first) } else { None }
}

fn distinct(tags: Vec<Tag>) -> Vec<Tag> {
    tags.into_iter().unique_by(|it| (it.text.clone(), it.platforms.clone())).collect()
}

/// Keeps what a suggestion needs of a test's code.
fn describe_code(test: &mut Block, code: &str) {
    let words = tokens::split(code).map(|it| it.text).filter(|it| it.len() > 2);
    test.words = words.unique().take(MOST_WORDS).join(" ");
    let routes = ROUTE.iter().flat_map(|it| it.captures_iter(code)).map(|it| it[1].to_owned());
    test.routes = routes.unique().take(MOST_ROUTES).collect();
}
