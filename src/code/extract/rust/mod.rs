//! Rust's expressions and patterns. A reference, a future, an `Option` and a `Result` are what they
//! hold.

mod items;
mod paths;
mod tokens;

use tree_sitter::Node;

use self::items::{function, statements};
use self::paths::{declared_type, path};
use super::builder::{Builder, children, positional, spread, unescaped};
use crate::code::program::{Expr, ExprId, Field, ScopeKind};

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "source_file" | "block" | "declaration_list" => statements(b, node),
        "identifier" if b.source(node) == "None" => ExprId::ABSENT,
        "identifier" => b.name(b.source(node)),
        "self" => b.add(Expr::This),
        "scoped_identifier" => path(b, node),
        "string_literal" | "raw_string_literal" => b.text(&string(b, node)),
        "generic_function" => b.lower_field(node, "function"),
        "field_expression" => {
            let (object, field) = (b.lower_field(node, "value"), b.source_of(node, "field"));
            b.set_line(node.end_position().row + 1);
            let member = b.member(object, field);
            // A type that only wraps another is taken for that one.
            if field == "0" { b.add(Expr::Or(member, object)) } else { member }
        }
        "call_expression" => call(b, node),
        "macro_invocation" => tokens::invocation(b, node),
        "struct_expression" => {
            let declared = declared_type(b, node.child_by_field_name("name"));
            let fields = node.child_by_field_name("body").map(|it| initializers(b, it));
            b.call(declared, fields.unwrap_or_default())
        }
        "array_expression" | "tuple_expression" => {
            let elements = arguments(b, node);
            b.add(Expr::List(elements.into()))
        }
        "closure_expression" => function(b, node, ScopeKind::Function, Vec::new()),
        "reference_expression" | "type_cast_expression" => b.lower_field(node, "value"),
        "await_expression"
        | "try_expression"
        | "parenthesized_expression"
        | "unary_expression"
        | "async_block"
        | "unsafe_block"
        | "else_clause" => b.lower_children(node),
        "binary_expression" => {
            let parts = vec![b.lower_field(node, "left"), b.lower_field(node, "right")];
            if b.source_of(node, "operator") == "+" { b.join(parts) } else { ExprId::UNKNOWN }
        }
        "if_expression" => {
            b.lower_field(node, "condition");
            let branches = ["consequence", "alternative"].map(|it| b.lower_field(node, it));
            b.either(branches.into())
        }
        "match_expression" => arms(b, node),
        "expression_statement" if !b.source(node).ends_with(';') => b.lower_children(node),
        "return_expression" => {
            let value = b.lower_children(node);
            b.returns(value);
            ExprId::ABSENT
        }
        _ => {
            statement(b, node);
            ExprId::UNKNOWN
        }
    }
}

fn statement(b: &mut Builder, node: Node) {
    match node.kind() {
        "let_declaration" | "let_condition" => {
            let declared = declared_type(b, node.child_by_field_name("type"));
            let value = b.lower_field(node, "value");
            let value = b.typed(value, declared);
            b.lower_field(node, "alternative");
            bind(b, node.child_by_field_name("pattern"), value);
        }
        "for_expression" => {
            let list = b.lower_field(node, "value");
            let element = b.add(Expr::Index(list, ExprId::UNKNOWN));
            bind(b, node.child_by_field_name("pattern"), element);
            b.lower_field(node, "body");
        }
        "assignment_expression" => {
            let (name, value) = (b.source_of(node, "left"), b.lower_field(node, "right"));
            // What is built up step by step is taken with all its steps.
            let first = b.source_of(node, "right").split('.').next().unwrap_or_default();
            if first.trim() == name {
                b.declare(name, value);
            } else if !name.contains(['.', '[', '*']) {
                b.assign(name, value);
            }
        }
        _ => _ = b.lower_children(node),
    }
}

fn string(b: &Builder, node: Node) -> String {
    let part = |it: Node| match it.kind() {
        "escape_sequence" => unescaped(b.source(it)),
        _ => b.source(it),
    };
    children(node).into_iter().map(part).collect()
}

fn arguments(b: &mut Builder, node: Node) -> Vec<Field> {
    let given = children(node).into_iter().filter(|it| it.kind() != "attribute_item");
    given.map(|it| positional(b.lower(it))).collect()
}

fn call(b: &mut Builder, node: Node) -> ExprId {
    let (name, given) = (b.source_of(node, "function"), node.child_by_field_name("arguments"));
    if matches!(name, "Ok" | "Some" | "Err") {
        let held = given.map_or(ExprId::UNKNOWN, |it| b.lower_children(it));
        return if name == "Err" { ExprId::ABSENT } else { held };
    }
    if name == "Vec::new" {
        return b.list([]);
    }
    let callee = b.lower_field(node, "function");
    let given = given.map(|it| arguments(b, it)).unwrap_or_default();
    if let (Some((variable, method)), [more]) = (name.split_once('.'), &given[..]) {
        lengthen(b, variable.trim(), method.trim(), more.value);
    }
    b.call(callee, given)
}

/// A list or a text that grows in place is taken with all that is added to it.
fn lengthen(b: &mut Builder, variable: &str, method: &str, more: ExprId) {
    if variable != "self" && matches!(method, "append" | "extend" | "push_str") {
        let earlier = b.name(variable);
        let longer = if method == "push_str" {
            b.join(vec![earlier, more])
        } else {
            b.add(Expr::List([spread(earlier), spread(more)].into()))
        };
        b.declare(variable, longer);
    }
}

fn initializers(b: &mut Builder, node: Node) -> Vec<Field> {
    let field = |it: Node| match it.kind() {
        "field_initializer" => {
            let value = b.lower_field(it, "value");
            b.named(b.source_of(it, "field"), value)
        }
        "shorthand_field_initializer" => {
            let value = b.name(b.source(it));
            b.named(b.source(it), value)
        }
        _ => spread(b.lower_children(it)),
    };
    children(node).into_iter().map(field).collect()
}

fn arms(b: &mut Builder, node: Node) -> ExprId {
    let subject = b.lower_field(node, "value");
    let mut results = Vec::new();
    for arm in node.child_by_field_name("body").map(children).unwrap_or_default() {
        bind(b, arm.child_by_field_name("pattern").and_then(|it| it.named_child(0)), subject);
        results.push(b.lower_field(arm, "value"));
    }
    b.either(results)
}

/// Declares the names in a pattern.
fn bind(b: &mut Builder, pattern: Option<Node>, value: ExprId) {
    let Some(pattern) = pattern else { return };
    b.nested(pattern, (), |b| match (pattern.kind(), &children(pattern)[..]) {
        ("identifier", _) if !b.source(pattern).starts_with(char::is_uppercase) => {
            // Each name needs an expression of its own, which tells where it comes into being.
            let own = b.either(vec![value]);
            b.declare(b.source(pattern), own);
        }
        ("tuple_struct_pattern", [name, held]) => {
            let is_error = b.source(*name) == "Err";
            bind(b, Some(*held), if is_error { ExprId::UNKNOWN } else { value });
        }
        ("mut_pattern" | "ref_pattern" | "reference_pattern", [.., inner]) => {
            bind(b, Some(*inner), value);
        }
        ("tuple_pattern", parts) | ("tuple_struct_pattern", [_, parts @ ..]) => {
            for (position, part) in parts.iter().enumerate() {
                let element = b.member(value, &position.to_string());
                bind(b, Some(*part), element);
            }
        }
        ("struct_pattern", [_, fields @ ..]) => {
            for field in fields {
                let name = b.source_of(*field, "name");
                let member = b.member(value, name);
                match field.child_by_field_name("pattern") {
                    None => b.declare(name, member),
                    inner => bind(b, inner, member),
                }
            }
        }
        _ => {}
    });
}
