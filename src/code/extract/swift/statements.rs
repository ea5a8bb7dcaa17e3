//! Swift's statements. A block stands for its last one, because a closure, an `if` and a `switch`
//! need no `return`.

use tree_sitter::Node;

use super::declarations::declared_type;
use super::{identifier, member_name, parts};
use crate::code::extract::builder::{Builder, Condition, child_of_kind, children};
use crate::code::program::{CASE, Expr, ExprId};

pub(super) fn statement(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "statements" => return b.lower_children(node),
        "if_statement" | "guard_statement" | "while_statement" => return conditional(b, node),
        "switch_statement" => return switch(b, node),
        "assignment" => assignment(b, node, false),
        "control_transfer_statement" => {
            let value = b.lower_children(node);
            if b.source(node).starts_with("return") && node.named_child_count() > 0 {
                b.returns(value);
            }
            return ExprId::ABSENT;
        }
        "for_statement" => {
            let list = b.lower_field(node, "collection");
            let element = b.add(Expr::Index(list, ExprId::UNKNOWN));
            node.child_by_field_name("item").into_iter().for_each(|it| bind(b, it, element));
            child_of_kind(node, "statements").into_iter().for_each(|it| _ = b.lower(it));
        }
        _ => _ = b.lower_children(node),
    }
    ExprId::UNKNOWN
}

/// The statements of a function, a closure or a getter.
pub(super) fn body(b: &mut Builder, block: Node) {
    let mut last = ExprId::UNKNOWN;
    for statement in child_of_kind(block, "statements").map(children).unwrap_or_default() {
        last = ExprId::UNKNOWN;
        if statement.kind() == "assignment" {
            b.nested(statement, (), |b| assignment(b, statement, true));
        } else {
            last = b.lower(statement);
        }
    }
    if last != ExprId::UNKNOWN {
        b.returns(last);
    }
}

/// Under a condition, the earlier value may stay.
fn assignment(b: &mut Builder, node: Node, is_certain: bool) {
    let Some(target) = node.child_by_field_name("target").and_then(|it| it.named_child(0)) else {
        return;
    };
    let mut value = b.lower_field(node, "result");
    match b.source_of(node, "operator") {
        "=" => {}
        "+=" => {
            let earlier = b.lower(target);
            value = b.join(vec![earlier, value]);
        }
        _ => return,
    }
    let name = identifier(b, target);
    match (target.kind(), b.source_of(target, "target").trim_end_matches(['?', '!'])) {
        ("simple_identifier", _) if is_certain && b.has_declared(name) => b.declare(name, value),
        ("simple_identifier", _) => b.assign(name, value),
        ("navigation_expression", "self") => b.assign_field(member_name(b, target), value),
        ("navigation_expression", variable) if b.has_declared(variable) => {
            // A name that no code can have gathers what each branch gives the member.
            let member = member_name(b, target);
            let gathered = format!("{variable}.{member}");
            if is_certain {
                b.declare(&gathered, value)
            } else {
                b.assign_here(&gathered, value)
            }
            let value = b.name(&gathered);
            b.amend(variable, member, value);
        }
        _ => {}
    }
}

/// Declares the names in a pattern. Those in a tuple or in a case take the value's parts in turn.
pub(super) fn bind(b: &mut Builder, pattern: Node, value: ExprId) {
    let all = children(pattern);
    let inner: Vec<Node> = all.iter().filter(|it| it.kind() == "pattern").copied().collect();
    if inner.is_empty()
        && !b.source(pattern).contains('.')
        && let Some(name) = all.iter().find(|it| it.kind() == "simple_identifier")
    {
        b.declare(identifier(b, *name), value);
    }
    for (position, part) in inner.into_iter().enumerate() {
        let element = b.member(value, &position.to_string());
        b.nested(part, (), |b| bind(b, part, element));
    }
}

fn conditional(b: &mut Builder, node: Node) -> ExprId {
    let (mut blocks, mut parts) = (Vec::new(), parts(node).into_iter().peekable());
    while let Some((field, part)) = parts.next() {
        if field == "bound_identifier" {
            let annotation = parts.next_if(|(_, it)| it.kind() == "type_annotation");
            let is_value =
                |(_, it): &(&str, Node)| it.prev_sibling().is_some_and(|it| it.kind() == "=");
            // `if let lamp` declares nothing new.
            if let Some((_, value)) = parts.next_if(is_value) {
                let value = b.lower(value);
                let declared = declared_type(b, annotation.map(|(_, it)| it));
                let value = b.typed(value, declared);
                b.declare(identifier(b, part), value);
            }
        } else if part.kind() == "pattern" {
            bind(b, part, ExprId::UNKNOWN);
        } else if matches!(part.kind(), "statements" | "if_statement") {
            blocks.push(b.lower(part));
        } else {
            b.lower(part);
        }
    }
    b.either(blocks)
}

/// The case of an enum that a pattern names, as `.lamp(let id)` and `Route.lamps` do.
fn case_name<'a>(b: &Builder<'a>, pattern: Node) -> Option<&'a str> {
    let (_, name) = b.source(pattern).split('(').next()?.rsplit_once('.')?;
    Some(name.trim_matches(|it: char| !it.is_alphanumeric() && it != '_'))
}

/// Only a switch over `self` or a parameter picks its branch. Any other subject may have been changed
/// in ways that aren't followed.
fn switch(b: &mut Builder, node: Node) -> ExprId {
    let (name, value) = (b.source_of(node, "expr"), b.lower_field(node, "expr"));
    let is_fixed = name == "self" || b.is_parameter(name);
    let (subject, mut earlier, mut values) = (b.member(value, CASE), Vec::new(), Vec::new());
    for entry in children(node).into_iter().filter(|it| it.kind() == "switch_entry") {
        let patterns = children(entry).into_iter().filter(|it| it.kind() == "switch_pattern");
        let patterns: Vec<Node> = patterns.filter_map(|it| it.named_child(0)).collect();
        let cases: Option<Vec<&str>> = patterns.iter().map(|it| case_name(b, *it)).collect();
        let read = |b: &mut Builder| {
            patterns.first().into_iter().for_each(|it| bind(b, *it, value));
            child_of_kind(entry, "statements").map_or(ExprId::ABSENT, |it| b.lower(it))
        };
        values.push(match cases {
            Some(_) if is_fixed && patterns.is_empty() => {
                b.branch(&Condition { subject, cases: earlier.clone(), is_negated: true }, read)
            }
            Some(cases) if is_fixed => {
                if child_of_kind(entry, "where_keyword").is_none() {
                    earlier.extend(&cases);
                }
                b.branch(&Condition { subject, cases, is_negated: false }, read)
            }
            _ => read(b),
        });
    }
    b.either(values)
}
