//! Go's expressions. A pointer is what it points to, and a call stands for its first result.

mod declarations;
mod loops;
mod statements;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use self::declarations::{declared_type, function};
use super::builder::{Builder, children, positional, spread, unescaped};
use crate::code::paths::is_method;
use crate::code::program::{Expr, ExprId, Field, ScopeKind};

/// Whether a file is built only with a tag for tests, as `//go:build e2e` says.
pub(super) fn is_for_tests(text: &str) -> bool {
    let mut head = text.lines().take_while(|it| !it.starts_with("package "));
    head.find_map(|it| it.strip_prefix("//go:build ")).is_some_and(|tag| {
        !tag.contains(['!', '|'])
            && ["test", "e2e", "integration"].iter().any(|it| tag.contains(it))
    })
}

/// The grammar takes only a type in `new(..)`, so one with a value is spelt as any other call.
pub(super) fn respelt(text: &str) -> Cow<'_, str> {
    static NEW_VALUE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"(?-u:\b)new(\((?:[0-9"`'&!-]|[^()\n]*[({ +]))"#).ok());
    NEW_VALUE.as_ref().map_or(text.into(), |it| it.replace_all(text, "nEw$1"))
}

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "identifier" => b.name(b.source(node)),
        "nil" => ExprId::ABSENT,
        "true" | "false" => b.text(node.kind()),
        "raw_string_literal" => b.text(literal(b, node)),
        "interpreted_string_literal" => {
            let part = |it: Node| match it.kind() {
                "escape_sequence" => unescaped(b.source(it)),
                _ => b.source(it),
            };
            b.text(&children(node).into_iter().map(part).collect::<String>())
        }
        "selector_expression" => {
            if let Some(method) = method(b, node) {
                return b.text(&method.to_uppercase());
            }
            let object = b.lower_field(node, "operand");
            b.set_line(node.end_position().row + 1);
            b.member(object, b.source_of(node, "field"))
        }
        "index_expression" if b.is_local(b.source(node)) => b.name(b.source(node)),
        "index_expression" => {
            let (object, index) = (b.lower_field(node, "operand"), b.lower_field(node, "index"));
            b.add(Expr::Index(object, index))
        }
        "call_expression" => call(b, node),
        "composite_literal" => {
            let declared = declared_type(b, node.child_by_field_name("type"));
            let body = node.child_by_field_name("body");
            body.map_or(ExprId::UNKNOWN, |body| composite(b, declared, body))
        }
        "func_literal" => function(b, node, ScopeKind::Function),
        "parenthesized_expression" | "unary_expression" => b.lower_children(node),
        "slice_expression" => b.lower_field(node, "operand"),
        "type_instantiation_expression" => declared_type(b, node.child_by_field_name("type")),
        "type_assertion_expression" | "type_conversion_expression" => {
            let (value, written) =
                (b.lower_field(node, "operand"), node.child_by_field_name("type"));
            let declared = declared_type(b, written);
            // The grammar can't tell `find[T](x)` from a conversion.
            if written.is_some_and(|it| it.kind() == "generic_type") {
                let given = written.and_then(|it| type_argument(b, it));
                return b.call(declared, [positional(value)].into_iter().chain(given).collect());
            }
            b.typed(value, declared)
        }
        "binary_expression" => {
            let parts = vec![b.lower_field(node, "left"), b.lower_field(node, "right")];
            if b.source_of(node, "operator") == "+" { b.join(parts) } else { ExprId::UNKNOWN }
        }
        _ => {
            statements::statement(b, node);
            ExprId::UNKNOWN
        }
    }
}

/// A string as it is written, without its quotes.
fn literal<'a>(b: &Builder<'a>, node: Node) -> &'a str {
    let source = b.source(node);
    source.get(1..source.len().saturating_sub(1)).unwrap_or_default()
}

/// The HTTP method in `"GET"` or `http.MethodGet`.
fn method<'a>(b: &Builder<'a>, node: Node) -> Option<&'a str> {
    let word = match node.kind() {
        "interpreted_string_literal" => literal(b, node),
        _ => b.source(node).strip_prefix("http.Method")?,
    };
    if is_method(word) { Some(word) } else { None }
}

fn call(b: &mut Builder, node: Node) -> ExprId {
    let given = node.child_by_field_name("arguments").map(children).unwrap_or_default();
    match (b.source_of(node, "function"), given.first()) {
        ("new" | "make", Some(first)) if first.kind() != "call_expression" => {
            let declared = declared_type(b, Some(*first));
            b.typed(ExprId::UNKNOWN, declared)
        }
        ("string" | "nEw", Some(first)) => b.lower(*first),
        ("append", Some(first)) => {
            let mut elements = vec![spread(b.lower(*first))];
            elements.extend(given.iter().skip(1).map(|it| argument(b, *it)));
            b.add(Expr::List(elements.into()))
        }
        _ => {
            let callee = b.lower_field(node, "function");
            let mut arguments: Vec<Field> = given.into_iter().map(|it| argument(b, it)).collect();
            arguments.extend(type_argument(b, node));
            b.call(callee, arguments)
        }
    }
}

fn type_argument(b: &mut Builder, node: Node) -> Option<Field> {
    let declared = declared_type(b, node.child_by_field_name("type_arguments")?.named_child(0));
    Some(b.named("type", declared))
}

fn argument(b: &mut Builder, node: Node) -> Field {
    if node.kind() == "variadic_argument" {
        spread(b.lower_children(node))
    } else {
        positional(b.lower(node))
    }
}

/// A slice or a map is the list of its elements, and a struct is made by a call of its type.
/// A map whose keys are texts is a record.
fn composite(b: &mut Builder, declared: ExprId, body: Node) -> ExprId {
    let element_type = match b.expr(declared) {
        Expr::List(types) => types.first().map(|it| it.value),
        _ => None,
    };
    let mut keys = children(body).into_iter().map(|it| b.source_of(it, "key"));
    let has_texts = keys.any(|it| it.starts_with('"') || it.contains(" /"));
    let mut fields = Vec::new();
    for element in children(body) {
        let holder = element.child_by_field_name("value").unwrap_or(element);
        let Some(inner) = children(holder).pop() else { continue };
        let value = if inner.kind() == "literal_value" {
            let declared = element_type.unwrap_or(ExprId::UNKNOWN);
            b.nested(inner, ExprId::UNKNOWN, |b| composite(b, declared, inner))
        } else {
            b.lower(inner)
        };
        let key = b.source_of(element, "key");
        let is_named = (element_type.is_none() || has_texts) && !key.is_empty();
        let key = if has_texts { key.trim_matches('"') } else { key };
        fields.push(if is_named { b.named(key, value) } else { positional(value) });
    }
    // A slice's type may have a name, as in `Routes{{..}, {..}}`.
    let is_row = |it: &Node| {
        it.named_child(0)
            .is_some_and(|it| matches!(it.kind(), "literal_value" | "composite_literal"))
    };
    let has_row = |it: &Node| it.child_by_field_name("value").is_some_and(|it| is_row(&it));
    let is_table = fields.len() > 1 && children(body).iter().all(is_row);
    match element_type {
        Some(_) if fields.is_empty() => b.typed(ExprId::UNKNOWN, declared),
        Some(_) if has_texts => b.add(Expr::Record(fields.into())),
        Some(_) => b.add(Expr::List(fields.into())),
        None if has_texts && children(body).iter().all(has_row) => {
            b.add(Expr::Record(fields.into()))
        }
        None if is_table => b.add(Expr::List(fields.into())),
        None if declared == ExprId::UNKNOWN => b.add(Expr::Record(fields.into())),
        None => b.call(declared, fields),
    }
}

/// The children that one field holds, as a declaration of several names has them.
fn named_by<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk()).filter(Node::is_named).collect()
}
