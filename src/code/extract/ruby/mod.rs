//! Ruby. Whatever is not a variable is a call, and a block is the argument named `block`. A constant
//! keeps its whole path as its name, because no import says where it is declared.

mod conditions;
mod definitions;

use tree_sitter::Node;

use super::builder::{Builder, child_of_kind, children, positional, spread, unescaped};
use crate::code::program::{Expr, ExprId, Field, ScopeKind};

const BLOCK: &str = "block";

pub(super) fn lower(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "identifier" => identifier(b, b.source(node)),
        "constant" | "scope_resolution" => b.name(&constant(b, node)),
        "instance_variable" | "class_variable" => {
            let this = b.add(Expr::This);
            b.member(this, b.source(node))
        }
        "self" => b.add(Expr::This),
        "super" => {
            let method = inherited(b);
            b.call(method, Vec::new())
        }
        "nil" | "false" => ExprId::ABSENT,
        "true" => b.text("true"),
        "simple_symbol" => b.text(b.source(node).trim_start_matches(':')),
        "string" | "delimited_symbol" | "bare_string" | "bare_symbol" => string(b, node),
        "heredoc_beginning" => heredoc(node).map_or(ExprId::UNKNOWN, |body| string(b, body)),
        "chained_string" => {
            let parts = children(node).into_iter().map(|it| b.lower(it)).collect();
            b.join(parts)
        }
        "array" | "string_array" | "symbol_array" | "right_assignment_list" => {
            let elements = arguments(b, node);
            b.add(Expr::List(elements.into()))
        }
        "hash" => {
            let fields = children(node).into_iter().map(|it| field(b, it)).collect();
            b.add(Expr::Record(fields))
        }
        "element_reference" => {
            let object = b.lower_field(node, "object");
            let index = node.named_child(1).map_or(ExprId::UNKNOWN, |it| b.lower(it));
            b.add(Expr::Index(object, index))
        }
        "call" => call(b, node),
        "binary" if matches!(b.source_of(node, "operator"), "&&" | "and") => {
            b.lower_field(node, "left");
            let [test, code] = ["left", "right"].map(|it| node.child_by_field_name(it));
            code.map_or(ExprId::UNKNOWN, |it| conditions::guarded(b, test, it))
        }
        "binary" => {
            let (left, right) = (b.lower_field(node, "left"), b.lower_field(node, "right"));
            match b.source_of(node, "operator") {
                "+" => b.join(vec![left, right]),
                "||" | "or" => b.add(Expr::Or(left, right)),
                "<<" => call_of(b, left, "<<", vec![positional(right)]),
                _ => ExprId::UNKNOWN,
            }
        }
        "assignment" | "operator_assignment" => assignment(b, node),
        "lambda" | "block" | "do_block" => definitions::function(b, node, ScopeKind::Function, ""),
        "method" | "singleton_method" => definitions::method(b, node),
        "class" | "module" => definitions::class(b, node),
        _ => control(b, node),
    }
}

/// A body has the value of its last statement, and a condition that of any branch.
fn control(b: &mut Builder, node: Node) -> ExprId {
    match node.kind() {
        "if" | "unless" | "elsif" | "conditional" | "if_modifier" | "unless_modifier" => {
            b.lower_field(node, "condition");
            let branches = ["body", "consequence", "alternative"].map(|field| {
                let is_guarded = field != "alternative" && !node.kind().starts_with("unless");
                let test = if is_guarded { node.child_by_field_name("condition") } else { None };
                let code = node.child_by_field_name(field);
                code.map_or(ExprId::ABSENT, |it| conditions::guarded(b, test, it))
            });
            b.either(branches.into())
        }
        "case" | "case_match" => conditions::case(b, node),
        "return" => {
            let value = b.lower_children(node);
            if node.named_child_count() > 0 {
                b.returns(value);
            }
            ExprId::ABSENT
        }
        _ => children(node).into_iter().fold(ExprId::UNKNOWN, |last, child| {
            let value = b.lower(child);
            if matches!(child.kind(), "rescue" | "ensure") { last } else { value }
        }),
    }
}

fn constant(b: &Builder, node: Node) -> String {
    b.source(node).split_whitespace().collect()
}

fn identifier(b: &mut Builder, name: &str) -> ExprId {
    if b.is_variable(name) {
        return b.name(name);
    }
    let method = own_method(b, name);
    b.call(method, Vec::new())
}

/// What is called without a receiver. Outside all classes, it is known by its bare name.
fn own_method(b: &mut Builder, name: &str) -> ExprId {
    if b.type_name().is_none() {
        return b.name(name);
    }
    let this = b.add(Expr::This);
    if name == "new" { this } else { b.member(this, name) }
}

/// The method that `super` calls.
fn inherited(b: &mut Builder) -> ExprId {
    let (name, superclass) = (b.current().name, b.add(Expr::Super));
    b.add(Expr::Member(superclass, name))
}

fn call_of(b: &mut Builder, receiver: ExprId, name: &str, arguments: Vec<Field>) -> ExprId {
    let method = b.member(receiver, name);
    b.call(method, arguments)
}

fn call(b: &mut Builder, node: Node) -> ExprId {
    if definitions::declares_members(b, node) {
        return ExprId::UNKNOWN;
    }
    let name = b.source_of(node, "method");
    let callee = match node.child_by_field_name("receiver").map(|it| b.lower(it)) {
        None if name == "super" => inherited(b),
        None if name == "Array" => {
            let elements = spread(b.lower_field(node, "arguments"));
            return b.add(Expr::List([elements].into()));
        }
        None => own_method(b, name),
        Some(receiver) if matches!(name, "freeze" | "class" | "presence" | "dup") => {
            return receiver;
        }
        Some(receiver) if matches!(name, "new" | "") => receiver,
        Some(receiver) => {
            b.set_line(node.child_by_field_name("method").unwrap_or(node).start_position().row + 1);
            b.member(receiver, name)
        }
    };
    let mut given =
        node.child_by_field_name("arguments").map(|it| arguments(b, it)).unwrap_or_default();
    if let Some(block) = node.child_by_field_name("block") {
        let block = b.lower(block);
        given.push(b.named(BLOCK, block));
    }
    let call = b.call(callee, given);
    if name == "super" && b.current().kind == ScopeKind::Constructor {
        b.current().bases.push(call);
    }
    call
}

/// A pair whose key is no symbol, as in `get "/a" => "b#c"`, is two arguments.
fn arguments(b: &mut Builder, node: Node) -> Vec<Field> {
    let mut fields = Vec::new();
    for child in children(node) {
        match child.child_by_field_name("key").filter(|it| !it.kind().ends_with("symbol")) {
            Some(key) if child_of_kind(child, "=>").is_some() => {
                fields.extend([b.lower(key), b.lower_field(child, "value")].map(positional));
            }
            _ => fields.push(field(b, child)),
        }
    }
    fields
}

fn field(b: &mut Builder, node: Node) -> Field {
    match node.kind() {
        "splat_argument" | "hash_splat_argument" | "forward_argument" => {
            spread(b.lower_children(node))
        }
        "block_argument" => {
            let block = match node.named_child(0).filter(|it| it.kind() == "simple_symbol") {
                Some(symbol) => b.scope(node, ScopeKind::Function, "", Vec::new(), |b| {
                    let element = b.named_parameter("it");
                    call_of(b, element, b.source(symbol).trim_start_matches(':'), Vec::new());
                }),
                None => b.lower_children(node),
            };
            b.named(BLOCK, block)
        }
        "pair" => {
            let key = b.source_of(node, "key").trim_matches([':', '"', '\'']);
            let value = match node.child_by_field_name("value") {
                Some(value) => b.lower(value),
                None => identifier(b, key),
            };
            b.named(key, value)
        }
        _ => positional(b.lower(node)),
    }
}

fn string(b: &mut Builder, node: Node) -> ExprId {
    let mut parts = Vec::new();
    for part in children(node) {
        match part.kind() {
            "interpolation" => parts.push(b.lower(part)),
            "escape_sequence" => parts.push(b.text(unescaped(b.source(part)))),
            "heredoc_end" => {}
            _ => parts.push(b.text(b.source(part))),
        }
    }
    b.join(parts)
}

/// A heredoc's text comes after the line that begins it, beside whichever node ends that line.
fn heredoc(beginning: Node) -> Option<Node> {
    const MOST_LEVELS: usize = 8;
    let mut around = std::iter::successors(Some(beginning), Node::parent).take(MOST_LEVELS);
    around.find_map(|node| {
        let later = std::iter::successors(node.next_sibling(), Node::next_sibling);
        later.take(MOST_LEVELS).find(|it| it.kind() == "heredoc_body")
    })
}

fn assignment(b: &mut Builder, node: Node) -> ExprId {
    let Some(left) = node.child_by_field_name("left") else { return ExprId::UNKNOWN };
    let mut value = b.lower_field(node, "right");
    if b.source_of(node, "operator") == "+=" {
        let earlier = b.lower(left);
        value = b.join(vec![earlier, value]);
    }
    bind(b, left, value);
    value
}

fn bind(b: &mut Builder, target: Node, value: ExprId) {
    let name = b.source(target);
    match target.kind() {
        "identifier" if b.is_variable(name) => b.assign(name, value),
        "identifier" | "constant" => b.declare(name, value),
        "instance_variable" | "class_variable" => b.assign_field(name, value),
        "call" if b.source_of(target, "receiver") == "self" => {
            let name = b.source_of(target, "method");
            if b.current().is_type() {
                b.declare(name, value);
            } else {
                b.assign_field(&format!("@{name}"), value);
            }
        }
        "call" => _ = b.lower_field(target, "receiver"),
        "left_assignment_list" => {
            for (position, part) in children(target).into_iter().enumerate() {
                let element = b.member(value, &position.to_string());
                b.nested(part, (), |b| bind(b, part, element));
            }
        }
        _ => _ = b.lower(target),
    }
}
