//! Ruby's classes, modules and methods. A class's own methods and its instances' are one set.

use tree_sitter::Node;

use super::{BLOCK, constant};
use crate::code::extract::builder::{Builder, child_of_kind, children};
use crate::code::program::{Expr, ExprId, Key, ScopeKind};

/// Its name has those of the modules around it. A module is an interface with bodies.
pub(super) fn class(b: &mut Builder, node: Node) -> ExprId {
    let written = node.child_by_field_name("name").map(|it| constant(b, it)).unwrap_or_default();
    let name = match (written.strip_prefix("::"), b.type_name()) {
        // By convention, whatever includes the module around it is extended with it.
        (_, Some(_)) if written == "ClassMethods" => return b.lower_field(node, "body"),
        (None, Some(outer)) => format!("{outer}::{written}"),
        (absolute, _) => absolute.unwrap_or(&written).to_owned(),
    };
    let superclass = node.child_by_field_name("superclass").map(|it| b.lower(it));
    let kind = if node.kind() == "class" { ScopeKind::Class } else { ScopeKind::Interface };
    b.scope(node, kind, &name, Vec::new(), |b| {
        b.current().bases.extend(superclass);
        b.lower_field(node, "body");
    })
}

pub(super) fn method(b: &mut Builder, node: Node) -> ExprId {
    let name = b.source_of(node, "name");
    let kind = if name == "initialize" { ScopeKind::Constructor } else { ScopeKind::Method };
    let method = function(b, node, kind, name);
    b.declare(name, method);
    ExprId::UNKNOWN
}

pub(super) fn function(b: &mut Builder, node: Node, kind: ScopeKind, name: &str) -> ExprId {
    b.scope(node, kind, name, Vec::new(), |b| {
        let parameters = node.child_by_field_name("parameters").map(children).unwrap_or_default();
        // A block takes a row apart with or without brackets round its parameters.
        let parameters = match parameters[..] {
            [only] if only.kind() == "destructured_parameter" => children(only),
            _ => parameters,
        };
        parameters.into_iter().for_each(|it| parameter(b, it));
        // A lambda's body is a block.
        let block = node.child_by_field_name("body").filter(|it| it.kind().ends_with("block"));
        let last = b.lower_field(block.unwrap_or(node), "body");
        b.returns(last);
    })
}

fn parameter(b: &mut Builder, node: Node) {
    let name = b.source(node.child_by_field_name("name").unwrap_or(node));
    let mut value = match node.kind() {
        "splat_parameter" | "hash_splat_parameter" | "forward_parameter" => {
            b.parameter(Key::Spread)
        }
        "block_parameter" => b.named_parameter(BLOCK),
        _ => b.named_parameter(name),
    };
    if let Some(default) = node.child_by_field_name("value") {
        let default = b.lower(default);
        value = b.add(Expr::Or(value, default));
    }
    b.declare(name, value);
}

/// Reads a call in a class's body that only gives the class members, and says whether it was one.
pub(super) fn declares_members(b: &mut Builder, call: Node) -> bool {
    if !b.current().is_type() || call.child_by_field_name("receiver").is_some() {
        return false;
    }
    let given = call.child_by_field_name("arguments").map(children).unwrap_or_default();
    let body = call.child_by_field_name("block").and_then(|it| it.child_by_field_name("body"));
    match (b.source_of(call, "method"), body) {
        ("include" | "extend" | "prepend", _) => given.into_iter().for_each(|it| include(b, it)),
        ("attr_reader" | "attr_accessor", _) => given.into_iter().for_each(|it| reader(b, it)),
        // A block that a module keeps for its includers, or that has methods, is a part of the body.
        (name, Some(body)) if name == "included" || child_of_kind(body, "method").is_some() => {
            b.lower(body);
        }
        _ => return false,
    }
    true
}

/// Bases are looked up from outside the class, but a module may also lie within it.
fn include(b: &mut Builder, module: Node) {
    let written = constant(b, module);
    let within = format!("{}::{written}", b.type_name().unwrap_or_default());
    let (within, outside) = (b.name(&within), b.name(&written));
    let base = b.add(Expr::Or(within, outside));
    b.current().bases.push(base);
}

fn reader(b: &mut Builder, symbol: Node) {
    let name = b.source(symbol).trim_start_matches(':');
    let method = b.scope(symbol, ScopeKind::Method, name, Vec::new(), |b| {
        let this = b.add(Expr::This);
        let field = b.member(this, &format!("@{name}"));
        b.returns(field);
    });
    b.declare(name, method);
}
