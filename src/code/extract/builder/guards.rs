//! The lines of a function that run only for some values of a variable. Most grammars spell `if` and
//! `switch` alike, so this serves them all.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::{Builder, children};
use crate::code::program::{Guard, Language, Test};

const MOST_GUARDS: usize = 200;
const MOST_CONDITION_BYTES: usize = 300;
const MOST_LINE_BYTES: usize = 200;
const NULLS: [&str; 4] = ["None", "null", "nil", "undefined"];
const EXITS: [&str; 3] = ["return", "throw", "raise"];
const SWITCHES: [&str; 4] =
    ["switch_statement", "switch_expression", "expression_switch_statement", "match_statement"];
/// The kinds of cases that never fall through to the next.
const CLOSED_CASES: [&str; 3] = ["switch_rule", "expression_case", "case_clause"];

fn is_block(node: Node) -> bool {
    node.kind().ends_with("block")
        || matches!(node.kind(), "compound_statement" | "statement_list" | "function_body")
}

/// The statements of a block, or the one that stands in its place.
fn statements(mut node: Node) -> Vec<Node> {
    while is_block(node) || node.kind() == "else_clause" {
        match children(node)[..] {
            [only] => node = only,
            _ => return children(node),
        }
    }
    vec![node]
}

fn is_exit(statement: &Node) -> bool {
    EXITS.iter().any(|word| statement.kind().starts_with(word))
}

fn line(row: usize) -> u32 {
    row as u32 + 1
}

fn lines(nodes: &[Node]) -> Option<RangeInclusive<u32>> {
    Some(line(nodes.first()?.start_position().row)..=line(nodes.last()?.end_position().row))
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_$".contains(it))
}

/// Whether no other call or record starts on the first or the last line of a part of a function.
fn has_own_lines(source: &str, function: Node, part: Node) -> bool {
    let (start, column) = (part.start_byte() - function.start_byte(), part.start_position().column);
    let before = start.checked_sub(column).and_then(|it| source.get(it..start));
    let (Some(before), Some(rest)) = (before, source.get(start + part.byte_range().len()..)) else {
        return false;
    };
    let after: String = rest.chars().take_while(|it| *it != '\n').take(MOST_LINE_BYTES).collect();
    column < MOST_LINE_BYTES
        && !before.trim_start().trim_start_matches("...(").contains(['(', '{'])
        && !after.replace("{}", "").contains(['(', '{'])
}

impl Builder<'_> {
    /// Notes the guards of the current function, but not those of the functions within it.
    pub(super) fn note_guards(&mut self, function: Node) {
        if self.current().parameters.is_empty() {
            return;
        }
        let mut pending = vec![function];
        while let Some(node) = pending.pop() {
            let inner = children(node);
            for (position, &child) in inner.iter().enumerate() {
                let kind = child.kind();
                if kind == "if_statement" && self.current().guards.len() < MOST_GUARDS {
                    self.note_if(child, if is_block(node) { &inner[position + 1..] } else { &[] });
                }
                if SWITCHES.contains(&kind) {
                    self.note_switch(child);
                }
                if is_block(child) || kind.ends_with("_statement") || kind.ends_with("_clause") {
                    pending.push(child);
                }
            }
        }
        if self.program.language == Language::TypeScript {
            self.note_operands(function);
            self.forget_assigned_options(function);
        }
    }

    /// Notes the guards of `flag && a` and of `flag ? a : b`.
    fn note_operands(&mut self, function: Node) {
        let mut pending = children(function);
        while let Some(node) = pending.pop() {
            let (condition, operands) = match node.kind() {
                "ternary_expression" => {
                    ("condition", &[("consequence", true), ("alternative", false)][..])
                }
                "binary_expression" if self.source_of(node, "operator") == "&&" => {
                    ("left", &[("right", true)][..])
                }
                kind if kind.contains("function") || kind.starts_with("jsx") => continue,
                "class_body" | "method_definition" => continue,
                _ => ("", &[][..]),
            };
            for &(field, outcome) in operands {
                if let Some(condition) = node.child_by_field_name(condition)
                    && let Some(operand) = node.child_by_field_name(field)
                    && condition.byte_range().len() <= MOST_CONDITION_BYTES
                    && self.current().guards.len() < MOST_GUARDS
                    && has_own_lines(self.source(function), function, operand)
                    && let Some(lines) = lines(&[operand])
                {
                    self.note_guard(condition, outcome, &lines);
                }
            }
            pending.extend(children(node));
        }
    }

    /// An option that the function sets itself may be anything, whatever the caller says.
    fn forget_assigned_options(&mut self, function: Node) {
        let mut guards = std::mem::take(&mut self.current().guards);
        guards.retain(|guard| {
            let name = self.spelling(guard.name);
            let is_set = |sign: &&str| self.source(function).contains(&format!("{name} {sign} "));
            !name.contains('.') || !["=", "??=", "||="].iter().any(is_set)
        });
        self.current().guards = guards;
    }

    /// `rest` are the statements after it.
    fn note_if(&mut self, node: Node, rest: &[Node]) {
        let alternatives: Vec<Node> =
            node.children_by_field_name("alternative", &mut node.walk()).collect();
        let clauses = [node].into_iter().chain(alternatives.iter().copied().take(MOST_GUARDS));
        for (position, clause) in clauses.enumerate() {
            let body = clause.child_by_field_name("consequence");
            let body = body.or(clause.child_by_field_name("body")).map(statements);
            let (Some(condition), Some(body)) = (clause.child_by_field_name("condition"), body)
            else {
                continue;
            };
            // An `else if` that is a statement of its own has its own turn.
            if (position > 0 && clause.kind().ends_with("_statement"))
                || condition.byte_range().len() > MOST_CONDITION_BYTES
            {
                continue;
            }
            let Some(own) = lines(&body) else { continue };
            let others = match &alternatives[position..] {
                [only] => statements(*only),
                others => others.to_vec(),
            };
            let (others, rest) = (lines(&others), lines(rest));
            if others.iter().chain(&rest).any(|it| it.start() <= own.end()) {
                continue;
            }
            self.note_guard(condition, true, &own);
            let leaves = position == 0 && body.last().is_some_and(is_exit);
            for lines in others.into_iter().chain(if leaves { rest } else { None }) {
                self.note_guard(condition, false, &lines);
            }
        }
    }

    fn note_switch(&mut self, node: Node) {
        let mut subjects =
            ["value", "condition", "subject"].iter().map(|it| self.source_of(node, it));
        let name = subjects.find(|it| !it.is_empty()).unwrap_or_default().trim_matches(['(', ')']);
        if !is_name(name) || node.start_position().row == node.end_position().row {
            return;
        }
        let (mut is_closed, mut last_line) = (true, 0);
        for case in children(node.child_by_field_name("body").unwrap_or(node)) {
            let (inner, Some(lines)) = (children(case), lines(&[case])) else { continue };
            let label = inner.first().map_or("", |it| self.source(*it));
            // Java leaves out the enum's name.
            let label = label.strip_prefix("case ").map_or(label.to_owned(), |it| {
                if is_name(it) { format!(".{it}") } else { it.to_owned() }
            });
            let is_alone = *lines.start() > last_line && !label.contains([',', '|', ' ']);
            if is_closed
                && is_alone
                && self.source(case).starts_with("case")
                && self.current().guards.len() < MOST_GUARDS
                && let Some(test) = self.comparison(&label)
            {
                let guard =
                    Guard { lines: lines.clone(), name: self.word(name), test, holds: true };
                self.current().guards.push(guard);
            }
            let last = inner.last().and_then(|it| statements(*it).pop());
            is_closed = CLOSED_CASES.contains(&case.kind())
                || case.kind() == "identifier"
                || last.is_some_and(|it| is_exit(&it) || it.kind() == "break_statement");
            last_line = *lines.end();
        }
    }

    /// Notes what must hold for a condition to have this outcome.
    fn note_guard(&mut self, condition: Node, outcome: bool, lines: &RangeInclusive<u32>) {
        let joins = if outcome { ["&&", "and"] } else { ["||", "or"] };
        let operator = self.source_of(condition, "operator");
        if condition.kind() == "parenthesized_expression" || joins.contains(&operator) {
            return children(condition)
                .into_iter()
                .for_each(|it| self.note_guard(it, outcome, lines));
        }
        let words: Vec<&str> = self.source(condition).split_whitespace().collect();
        let (name, other, is_equal) = match words[..] {
            ["not" | "!", name] => (name, None, false),
            [name] => (name.strip_prefix('!').unwrap_or(name), None, !name.starts_with('!')),
            [name, "==" | "===" | "is", other] => (name, Some(other), true),
            [name, "!=" | "!==", other] | [name, "is", "not", other] => (name, Some(other), false),
            _ => return,
        };
        // In a script, it may be one of the options in a parameter.
        let name = &name.replace("?.", ".");
        let most_words = if self.program.language == Language::TypeScript { 2 } else { 1 };
        if !name.splitn(most_words, '.').all(is_name) {
            return;
        }
        let Some(test) = other.map_or(Some(Test::Truth), |it| self.comparison(it)) else { return };
        let guard =
            Guard { lines: lines.clone(), name: self.word(name), test, holds: is_equal == outcome };
        self.current().guards.push(guard);
    }

    fn comparison(&mut self, other: &str) -> Option<Test> {
        if NULLS.contains(&other) {
            return Some(Test::Null);
        }
        let text = other.trim_matches(['"', '\'']);
        if text.len() + 2 == other.len() && is_name(&text.replace('-', "")) && !text.contains('$') {
            return Some(Test::Text(self.word(text)));
        }
        let (_, case) = other.rsplit_once(['.', ':'])?;
        let is_case = is_name(case) && case.starts_with(char::is_uppercase);
        if is_case { Some(Test::Case(self.word(case))) } else { None }
    }
}
