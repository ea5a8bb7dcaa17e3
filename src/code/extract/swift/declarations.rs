//! Swift's types, functions and properties.

use tree_sitter::Node;

use super::statements::{bind, body};
use super::{identifier, parts};
use crate::code::extract::builder::{Builder, child_of_kind, children};
use crate::code::program::{CASE, Expr, ExprId, Key, ScopeKind};

/// A protocol's methods are left out, so that they hide no default in an extension of it.
pub(super) fn declaration(b: &mut Builder, node: Node) {
    let name = b.source_of(node, "name").trim_matches('`');
    match node.kind() {
        "import_declaration" => {
            let path = child_of_kind(node, "identifier").and_then(|it| it.named_child(0));
            let module = path.map(|it| b.import(b.source(it)));
            b.current().bases.extend(module);
        }
        "class_declaration" | "protocol_declaration" => type_declaration(b, node, name),
        "function_declaration" if b.current().is_type() => {
            function(b, node, ScopeKind::Method, name);
        }
        "function_declaration" => function(b, node, ScopeKind::Function, name),
        "init_declaration" => function(b, node, ScopeKind::Constructor, "init"),
        "property_declaration" | "protocol_property_declaration" => properties(b, node),
        "typealias_declaration" => {
            let declared = declared_type(b, children(node).pop());
            b.declare(name, declared);
        }
        _ => {}
    }
}

/// The type that a type names. An optional, `some` and `any` stand for the type within them.
pub(super) fn declared_type(b: &mut Builder, node: Option<Node>) -> ExprId {
    let Some(node) = node else { return ExprId::UNKNOWN };
    b.nested(node, ExprId::UNKNOWN, |b| match node.kind() {
        "user_type" => {
            let mut names = children(node).into_iter().filter(|it| it.kind() == "type_identifier");
            match names.next().map(|it| b.source(it)) {
                None | Some("String" | "Int" | "Bool" | "Double" | "Any") => ExprId::UNKNOWN,
                Some(first) => {
                    let first = b.name(first);
                    names.fold(first, |outer, name| b.member(outer, b.source(name)))
                }
            }
        }
        "tuple_type" if node.named_child_count() > 1 => ExprId::UNKNOWN,
        "type_annotation"
        | "optional_type"
        | "opaque_type"
        | "existential_type"
        | "tuple_type"
        | "tuple_type_item"
        | "protocol_composition_type"
        | "inheritance_specifier" => {
            declared_type(b, children(node).into_iter().find(|it| it.kind().contains("_type")))
        }
        _ => ExprId::UNKNOWN,
    })
}

fn type_declaration(b: &mut Builder, node: Node, name: &str) {
    let kind = match b.source_of(node, "declaration_kind") {
        "extension" => ScopeKind::Extension,
        "protocol" => ScopeKind::Interface,
        "enum" => ScopeKind::Enum,
        _ => ScopeKind::Class,
    };
    let is_base = |(field, part): &(&str, Node)| {
        part.kind() == "inheritance_specifier" || (*field == "name" && kind == ScopeKind::Extension)
    };
    let bases = parts(node).into_iter().filter(is_base);
    let bases: Vec<ExprId> = bases.map(|(_, it)| declared_type(b, Some(it))).collect();
    let name = name.rsplit('.').next().unwrap_or(name);
    let value = b.scope(node, kind, name, Vec::new(), |b| {
        b.current().bases = bases;
        if kind != ScopeKind::Extension {
            let own = b.name(name);
            b.declare("Self", own);
        }
        type_parameters(b, node);
        for member in node.child_by_field_name("body").map(children).unwrap_or_default() {
            if member.kind() == "enum_entry" {
                b.nested(member, (), |b| cases(b, member));
            } else {
                b.lower(member);
            }
        }
    });
    if kind != ScopeKind::Extension {
        b.declare(name, value);
    }
}

/// Each stands for its bound.
fn type_parameters(b: &mut Builder, node: Node) {
    for parameter in child_of_kind(node, "type_parameters").map(children).unwrap_or_default() {
        if let [name, bound] = children(parameter)[..] {
            let bound = declared_type(b, Some(bound));
            b.declare(b.source(name), bound);
        }
    }
}

/// A case is an instance with its name, its raw value, and its associated values by position.
fn cases(b: &mut Builder, entry: Node) {
    let mut parts = parts(entry).into_iter().peekable();
    while let Some((_, name)) = parts.find(|(field, _)| *field == "name") {
        let name = identifier(b, name);
        let value = match parts.next_if(|(field, _)| *field != "name") {
            Some(("data_contents", associated)) => {
                b.scope(entry, ScopeKind::Function, name, Vec::new(), |b| {
                    let values = associated_values(b, associated);
                    let case = case(b, name, None, values);
                    b.returns(case);
                })
            }
            raw => case(b, name, raw.map(|(_, it)| it), Vec::new()),
        };
        b.declare(name, value);
    }
}

fn associated_values(b: &mut Builder, node: Node) -> Vec<ExprId> {
    let (mut values, mut label) = (Vec::new(), "_");
    for part in children(node) {
        if part.kind() == "simple_identifier" {
            label = identifier(b, part);
        } else if part.kind().ends_with("_type") {
            let value = labelled_parameter(b, std::mem::replace(&mut label, "_"));
            let declared = declared_type(b, Some(part));
            values.push(b.typed(value, declared));
        }
    }
    values
}

fn case(b: &mut Builder, name: &str, raw: Option<Node>, associated: Vec<ExprId>) -> ExprId {
    let (class, name) = (b.name("Self"), b.text(name));
    let raw = raw.map_or(name, |it| b.lower(it));
    let mut fields = vec![b.named(CASE, name), b.named("rawValue", raw)];
    fields.extend(associated.into_iter().zip(0..).map(|(it, at)| b.named(&at.to_string(), it)));
    b.add(Expr::Call(class, fields.into()))
}

fn labelled_parameter(b: &mut Builder, label: &str) -> ExprId {
    if label == "_" { b.parameter(Key::Position) } else { b.named_parameter(label) }
}

fn function(b: &mut Builder, node: Node, kind: ScopeKind, name: &str) {
    let value = b.scope(node, kind, name, Vec::new(), |b| {
        type_parameters(b, node);
        let (mut parts, mut result) = (parts(node).into_iter().peekable(), None);
        while let Some((_, part)) = parts.next() {
            if part.kind() == "parameter" {
                let default = parts.next_if(|(field, _)| *field == "default_value");
                parameter(b, part, default.map(|(_, it)| it));
            } else if part.kind().ends_with("_type") {
                result = Some(part);
            }
        }
        node.child_by_field_name("body").into_iter().for_each(|it| body(b, it));
        let declared = declared_type(b, result);
        b.returns_type(declared);
    });
    b.declare(name, value);
}

fn parameter(b: &mut Builder, node: Node, default: Option<Node>) {
    let name = b.source_of(node, "name").trim_matches('`');
    let mut value = match b.source_of(node, "external_name") {
        _ if node.kind() == "lambda_parameter" => b.parameter(Key::Position),
        "" => b.named_parameter(name),
        label => labelled_parameter(b, label),
    };
    if let Some(default) = default {
        let default = b.lower(default);
        value = b.add(Expr::Or(value, default));
    }
    let declared = children(node).into_iter().find(|it| it.kind().ends_with("_type"));
    let declared = declared_type(b, declared);
    let value = b.typed(value, declared);
    b.declare(name, value);
}

pub(super) fn closure(b: &mut Builder, node: Node) -> ExprId {
    b.scope(node, ScopeKind::Function, "", Vec::new(), |b| {
        let signature = node.child_by_field_name("type");
        let list = signature.and_then(|it| child_of_kind(it, "lambda_function_type_parameters"));
        list.map(children).unwrap_or_default().into_iter().for_each(|it| parameter(b, it, None));
        body(b, node);
    })
}

/// One declaration may have several, as `var a = 1, b = 2` has.
fn properties(b: &mut Builder, node: Node) {
    let mut parts = parts(node).into_iter().peekable();
    while let Some((_, pattern)) = parts.find(|(field, _)| *field == "name") {
        let annotation = parts.next_if(|(_, it)| it.kind() == "type_annotation").map(|(_, it)| it);
        let name = identifier(b, pattern);
        let value = match parts.next_if(|(field, _)| field.ends_with("value")) {
            Some(("computed_value", block)) if b.current().is_type() => {
                let getter = getter(b, block, name, annotation);
                b.declare(name, getter);
                continue;
            }
            // Only a member is called by reading it.
            Some(("computed_value", block)) => {
                let getter = getter(b, block, name, annotation);
                b.call(getter, Vec::new())
            }
            Some((_, value)) => b.lower(value),
            // A variable gets its value later, and a property from outside.
            None if b.current().is_type() => injected(b, node),
            None => ExprId::ABSENT,
        };
        let declared = declared_type(b, annotation);
        let value = b.typed(value, declared);
        bind(b, pattern, value);
    }
}

fn getter(b: &mut Builder, block: Node, name: &str, annotation: Option<Node>) -> ExprId {
    b.scope(block, ScopeKind::Getter, name, Vec::new(), |b| {
        body(b, child_of_kind(block, "computed_getter").unwrap_or(block));
        let declared = declared_type(b, annotation);
        b.returns_type(declared);
    })
}

/// What a property's wrapper is asked for: a type, as in `@Environment(Store.self)`, or a key path.
/// By custom, `@Environment(\.store)` is a member of `EnvironmentValues`, and so for other wrappers.
fn injected(b: &mut Builder, property: Node) -> ExprId {
    for attribute in child_of_kind(property, "modifiers").map(children).unwrap_or_default() {
        let [wrapper, key] = children(attribute)[..] else { continue };
        if let Some(name) = b.source(key).strip_prefix("\\.") {
            let values = b.name(&format!("{}Values", b.source(wrapper)));
            return b.member(values, name);
        }
        if b.source(key).ends_with(".self") {
            let declared = b.lower(key);
            return b.typed(ExprId::UNKNOWN, declared);
        }
    }
    ExprId::UNKNOWN
}
