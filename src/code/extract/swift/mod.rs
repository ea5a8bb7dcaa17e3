//! Swift's expressions.

mod declarations;
mod statements;

use tree_sitter::Node;

use self::declarations::{closure, declaration, declared_type};
use super::builder::{Builder, child_of_kind, children, positional, unescaped};
use crate::code::program::{CASE, Expr, ExprId, Field};

/// The kinds of node whose last operand the grammar parts from its arguments: it reads `a + b.c()`
/// as a call of `a + b.c`.
const OPERATIONS: [&str; 11] = [
    "additive_expression",
    "multiplicative_expression",
    "nil_coalescing_expression",
    "ternary_expression",
    "comparison_expression",
    "equality_expression",
    "conjunction_expression",
    "disjunction_expression",
    "prefix_expression",
    "try_expression",
    "await_expression",
];

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "simple_identifier" => match b.source(node) {
            "self" => b.add(Expr::This),
            name if name.starts_with('$') => ExprId::UNKNOWN,
            _ => b.name(identifier(b, node)),
        },
        "self_expression" => b.add(Expr::This),
        "super_expression" => b.add(Expr::Super),
        "nil_literal" | "nil" => ExprId::ABSENT,
        "line_string_literal" | "multi_line_string_literal" => string(b, node),
        "raw_string_literal" => b.text(b.source(node).trim_matches(['#', '"'])),
        "navigation_expression" => navigation(b, node),
        _ if is_call(node) => match children(node)[..] {
            [callee, suffix] => call(b, callee, suffix),
            _ => b.lower_children(node),
        },
        "user_type" => declared_type(b, Some(node)),
        "array_literal" | "tuple_expression" => {
            let mut elements = lower_fields(b, node, "element");
            elements.extend(lower_fields(b, node, "value"));
            match elements[..] {
                [only] if node.kind() == "tuple_expression" => only,
                _ => b.list(elements),
            }
        }
        "lambda_literal" => closure(b, node),
        "postfix_expression" => b.lower_field(node, "target"),
        "as_expression" => {
            let value = b.lower_field(node, "expr");
            let declared = declared_type(b, node.child_by_field_name("name"));
            b.typed(value, declared)
        }
        kind if OPERATIONS.contains(&kind) => operation(b, node, None),
        // `#Preview` shows a view to its author alone.
        "macro_invocation" | "directive" | "key_path_expression" => ExprId::UNKNOWN,
        kind if kind.ends_with("_declaration") => {
            declaration(b, node);
            ExprId::UNKNOWN
        }
        _ => statements::statement(b, node),
    }
}

/// A keyword is a name when it is in backticks.
fn identifier<'a>(b: &Builder<'a>, node: Node) -> &'a str {
    b.source(node).trim_matches('`')
}

fn fields<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk()).collect()
}

fn lower_fields(b: &mut Builder, node: Node, field: &str) -> Vec<ExprId> {
    fields(node, field).into_iter().map(|it| b.lower(it)).collect()
}

/// The named children, each with the name of its field.
fn parts<'t>(node: Node<'t>) -> Vec<(&'t str, Node<'t>)> {
    let (mut cursor, mut parts) = (node.walk(), Vec::new());
    let mut has_next = cursor.goto_first_child();
    while has_next {
        if cursor.node().is_named() && !cursor.node().is_extra() {
            parts.push((cursor.field_name().unwrap_or_default(), cursor.node()));
        }
        has_next = cursor.goto_next_sibling();
    }
    parts
}

fn string(b: &mut Builder, node: Node) -> ExprId {
    let part = |part: Node| match part.kind() {
        "interpolated_expression" => b.lower_field(part, "value"),
        "str_escaped_char" => b.text(unescaped(b.source(part))),
        _ => b.text(b.source(part)),
    };
    let parts = children(node).into_iter().map(part).collect();
    b.join(parts)
}

/// The name after the dot of a navigation.
fn member_name<'a>(b: &Builder<'a>, navigation: Node) -> &'a str {
    let suffix = navigation.child_by_field_name("suffix");
    suffix.map_or("", |it| b.source_of(it, "suffix").trim_matches('`'))
}

fn navigation(b: &mut Builder, node: Node) -> ExprId {
    let object = b.lower_field(node, "target");
    match member_name(b, node) {
        "self" => object,
        "init" if !matches!(b.expr(object), Expr::This | Expr::Super) => object,
        name => {
            b.set_line(node.end_position().row + 1);
            b.member(object, name)
        }
    }
}

/// `suffix` holds the arguments with which the last operand is called.
fn operation(b: &mut Builder, node: Node, suffix: Option<Node>) -> ExprId {
    let mut operands = children(node);
    let Some(last) = operands.pop() else { return ExprId::UNKNOWN };
    if b.source_of(node, "operation") == "." {
        return inferred_member(b, last, suffix);
    }
    let mut values: Vec<ExprId> = operands.into_iter().map(|it| b.lower(it)).collect();
    values.push(match suffix {
        Some(suffix) => b.nested(last, ExprId::UNKNOWN, |b| call(b, last, suffix)),
        None => b.lower(last),
    });
    match (node.kind(), &values[..]) {
        ("additive_expression", _) if b.source_of(node, "op") == "+" => b.join(values),
        ("nil_coalescing_expression", &[value, default]) => b.add(Expr::Or(value, default)),
        ("ternary_expression", &[_, one, other]) => b.either(vec![one, other]),
        ("try_expression" | "await_expression", &[.., value]) => value,
        _ => ExprId::UNKNOWN,
    }
}

/// `.post` is its name, and `.lamp(id: 1)` a record of its name and its arguments, until a declared
/// type says whose member it is.
fn inferred_member(b: &mut Builder, name: Node, suffix: Option<Node>) -> ExprId {
    if name.kind() != "simple_identifier" {
        return b.lower(name);
    }
    // A type's shared instance says no more than the type does.
    if b.source(name) == "shared" {
        return ExprId::UNKNOWN;
    }
    let name = b.text(identifier(b, name));
    let Some(suffix) = suffix else { return name };
    let mut fields = vec![b.named(CASE, name)];
    fields.extend(arguments(b, suffix).into_iter().map(|(label, value)| b.named(label, value)));
    b.add(Expr::Record(fields.into()))
}

fn is_call(node: Node) -> bool {
    matches!(node.kind(), "call_expression" | "constructor_expression")
}

fn call(b: &mut Builder, callee: Node, suffix: Node) -> ExprId {
    if OPERATIONS.contains(&callee.kind()) {
        return operation(b, callee, Some(suffix));
    }
    // The grammar may read `f(a) { b }` as a call of what `f(a)` gives.
    let (callee, first) = match children(callee)[..] {
        [inner, first] if is_call(callee) && b.source(suffix).starts_with('{') => {
            (inner, Some(first))
        }
        _ => (callee, None),
    };
    let function = b.lower(callee);
    let given: Vec<_> = first.into_iter().chain([suffix]).flat_map(|it| arguments(b, it)).collect();
    if b.source(suffix).starts_with('[') {
        return b.add(Expr::Index(function, given.first().map_or(ExprId::UNKNOWN, |it| it.1)));
    }
    let field = |(label, value): (&str, ExprId)| {
        if label.is_empty() { positional(value) } else { b.named(label, value) }
    };
    let given: Vec<Field> = given.into_iter().map(field).collect();
    let call = b.call(function, given);
    if b.source(callee) == "super.init" {
        b.current().bases.push(call);
    }
    call
}

/// Each with its label, which may be empty. Trailing closures come last.
fn arguments<'a>(b: &mut Builder<'a>, suffix: Node) -> Vec<(&'a str, ExprId)> {
    let (mut given, mut label) = (Vec::new(), "");
    for argument in child_of_kind(suffix, "value_arguments").map(children).unwrap_or_default() {
        given.push((b.source_of(argument, "name"), b.lower_field(argument, "value")));
    }
    for part in children(suffix) {
        match part.kind() {
            "simple_identifier" => label = b.source(part),
            "lambda_literal" => given.push((label, b.lower(part))),
            _ => {}
        }
    }
    given
}
