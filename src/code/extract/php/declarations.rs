//! PHP's namespaces, imports, classes and functions.

use tree_sitter::Node;

use super::{argument, imported, name, templates};
use crate::code::extract::builder::{Builder, child_of_kind, children};
use crate::code::program::{Expr, ExprId, Key, ScopeKind};

pub(super) const CONSTRUCTOR: &str = "__construct";

/// Any other node has the value of its last part.
pub(super) fn declaration(b: &mut Builder, node: Node) -> ExprId {
    let own_name = b.source_of(node, "name");
    match node.kind() {
        "namespace_definition" => {
            b.set_package(&own_name.replace('\\', "."));
            // A function that the namespace lacks may be a global one.
            let global = b.import("");
            b.current().bases.push(global);
            b.lower_field(node, "body");
        }
        "namespace_use_declaration" => import(b, node),
        "class_declaration"
        | "interface_declaration"
        | "trait_declaration"
        | "enum_declaration" => {
            let class = class(b, node);
            b.declare(own_name, class);
        }
        "function_definition" | "method_declaration" => {
            let kind = match node.kind() {
                "function_definition" => ScopeKind::Function,
                _ if node.child_by_field_name("body").is_none() => ScopeKind::Abstract,
                _ if own_name == CONSTRUCTOR => ScopeKind::Constructor,
                _ => ScopeKind::Method,
            };
            let function = function(b, node, kind);
            b.declare(own_name, function);
        }
        "use_declaration" => {
            let traits = names(b, node);
            b.current().bases.extend(traits);
        }
        "property_declaration" => {
            // A property's attributes are calls in its class.
            attributes(b, node).into_iter().for_each(|it| _ = b.step(it));
            for property in children(node).into_iter().filter(|it| it.kind() == "property_element")
            {
                let default = property.child_by_field_name("default_value");
                let value =
                    default.map(|it| b.lower(it)).or_else(|| templates::held_class(b, node));
                let value = value.unwrap_or(ExprId::ABSENT);
                let declared = declared_type(b, node.child_by_field_name("type"));
                let value = b.typed(value, declared);
                b.declare(b.source_of(property, "name"), value);
            }
        }
        "const_element" | "enum_case" => {
            if let [.., constant, value] = children(node)[..] {
                let value = b.lower(value);
                b.declare(b.source(constant), value);
            }
        }
        _ => return b.lower_children(node),
    }
    ExprId::UNKNOWN
}

fn import(b: &mut Builder, node: Node) {
    let start = child_of_kind(node, "namespace_name").map_or("", |it| b.source(it));
    for clause in children(node.child_by_field_name("body").unwrap_or(node)) {
        let written = clause.named_child(0).map_or("", |it| b.source(it));
        let path = format!("{start}\\{written}");
        let last = written.rsplit('\\').next().unwrap_or(written);
        let alias = clause.child_by_field_name("alias").map_or(last, |it| b.source(it));
        // A global name is found without its import.
        if path.trim_start_matches('\\') != alias {
            let value = imported(b, &path);
            b.declare(alias, value);
        }
    }
}

/// The classes that a clause lists.
fn names(b: &mut Builder, clause: Node) -> Vec<ExprId> {
    let names = children(clause).into_iter().filter(|it| it.kind().ends_with("name"));
    names.map(|it| b.lower(it)).collect()
}

fn attributes(b: &mut Builder, node: Node) -> Vec<ExprId> {
    let groups = node.child_by_field_name("attributes").map(children).unwrap_or_default();
    let mut attributes = Vec::new();
    for attribute in groups.into_iter().flat_map(children) {
        let class = attribute.named_child(0).map_or(ExprId::UNKNOWN, |it| b.lower(it));
        let given = attribute.child_by_field_name("parameters").map(children).unwrap_or_default();
        let given = given.into_iter().map(|it| argument(b, it)).collect();
        attributes.push(b.annotation(class, given));
    }
    attributes
}

/// Its bases are its parent, its interfaces and its traits.
pub(super) fn class(b: &mut Builder, node: Node) -> ExprId {
    let clauses = ["base_clause", "class_interface_clause"].map(|kind| child_of_kind(node, kind));
    let [parents, interfaces] = clauses.map(|it| it.map(|it| names(b, it)).unwrap_or_default());
    let parents = parents.into_iter().map(|it| templates::with_arguments(b, node, it)).collect();
    let kind = if node.kind() == "interface_declaration" {
        ScopeKind::Interface
    } else {
        ScopeKind::Class
    };
    let attributes = attributes(b, node);
    b.scope(node, kind, b.source_of(node, "name"), attributes, |b| {
        b.current().bases = parents;
        b.lower_field(node, "body");
        b.current().bases.extend(interfaces);
    })
}

pub(super) fn function(b: &mut Builder, node: Node, kind: ScopeKind) -> ExprId {
    let attributes = attributes(b, node);
    b.scope(node, kind, b.source_of(node, "name"), attributes, |b| {
        let parameters = node.child_by_field_name("parameters").map(children).unwrap_or_default();
        parameters.into_iter().for_each(|it| parameter(b, it));
        let body = b.lower_field(node, "body");
        if node.kind() == "arrow_function" {
            b.returns(body);
        }
        let declared = declared_type(b, node.child_by_field_name("return_type"));
        b.returns_type(declared);
    })
}

fn parameter(b: &mut Builder, node: Node) {
    let variable = b.source_of(node, "name");
    let mut value = match node.kind() {
        "variadic_parameter" => b.parameter(Key::Spread),
        _ => b.named_parameter(variable.trim_start_matches('$')),
    };
    if let Some(default) = node.child_by_field_name("default_value") {
        let default = b.lower(default);
        value = b.add(Expr::Or(value, default));
    }
    let declared = match b.source_of(node, "type") {
        "self" => b.add(Expr::This),
        _ => declared_type(b, node.child_by_field_name("type")),
    };
    let value = b.typed(value, declared);
    b.declare(variable, value);
    if node.kind() == "property_promotion_parameter" {
        b.assign_field(variable, value);
    }
}

/// The class that a type names. A union stands for its first.
fn declared_type(b: &mut Builder, node: Option<Node>) -> ExprId {
    let Some(node) = node else { return ExprId::UNKNOWN };
    match node.kind() {
        "primitive_type" => ExprId::UNKNOWN,
        "named_type" if matches!(b.source(node), "self" | "static") => ExprId::UNKNOWN,
        "named_type" => name(b, b.source(node)),
        _ => b.nested(node, ExprId::UNKNOWN, |b| declared_type(b, node.named_child(0))),
    }
}
