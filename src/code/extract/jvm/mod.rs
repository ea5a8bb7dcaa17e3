//! Java and Kotlin, which share their packages and see each other's classes.

pub(super) mod java;
pub(super) mod kotlin;
mod kotlin_declarations;
pub(super) mod kotlin_spelling;

use tree_sitter::Node;

use super::builder::{Builder, positional};
use crate::code::program::{Expr, ExprId, Field, Key, ScopeKind};

/// The member under which a class has its constructors.
const CONSTRUCTOR: &str = "init";
/// The types that say nothing about where a value's methods are.
const PLAIN_TYPES: [&str; 9] =
    ["String", "Object", "Any", "Unit", "Int", "Integer", "Long", "Boolean", "var"];

/// By convention, a package ends before the first word with a capital.
fn qualified(b: &mut Builder, words: &[&str], most_in_package: usize) -> ExprId {
    let in_package = words.iter().take(most_in_package);
    let length = in_package.take_while(|it| !it.starts_with(char::is_uppercase)).count();
    let (start, members) = match words.split_at(length) {
        ([], [first, members @ ..]) => (b.name(first), members),
        (package, members) => (b.import(&package.join(".")), members),
    };
    // A companion's members are read as those of its class.
    let members = members.iter().filter(|it| **it != "Companion");
    members.fold(start, |object, word| b.member(object, word))
}

fn named_type(b: &mut Builder, words: &[&str], arguments: Vec<ExprId>) -> ExprId {
    if words.last().is_none_or(|it| PLAIN_TYPES.contains(it)) {
        return ExprId::UNKNOWN;
    }
    let base = qualified(b, words, words.len() - 1);
    if arguments.is_empty() { base } else { b.add(Expr::Generic(base, arguments.into())) }
}

/// The words of a dotted name, however it is spaced.
fn words<'a>(b: &Builder<'a>, node: Node) -> Vec<&'a str> {
    b.source(node).split('.').map(|it| it.trim().trim_matches('`')).collect()
}

/// An import of all names has no `name` of its own.
fn import(b: &mut Builder, words: &[&str], name: Option<&str>) {
    let most_in_package = words.len().saturating_sub(usize::from(name.is_some()));
    let value = qualified(b, words, most_in_package);
    match name {
        Some(name) => b.declare(name, value),
        None => b.current().bases.push(value),
    }
}

/// `orders::save` is read as `{ orders.save(it) }`, so that a library's method counts as called too.
fn reference(b: &mut Builder, node: Node, method: impl FnOnce(&mut Builder) -> ExprId) -> ExprId {
    b.scope(node, ScopeKind::Function, "", Vec::new(), |b| {
        let (callee, argument) = (method(b), b.parameter(Key::Position));
        let call = b.call(callee, vec![positional(argument)]);
        b.returns(call);
    })
}

/// Hands a constructor's arguments on to that of its superclass.
fn call_superclass(b: &mut Builder, arguments: Vec<Field>) {
    let call = b.add(Expr::Call(ExprId::UNKNOWN, arguments.into()));
    b.current().bases.push(call);
}

/// An instance of the class that is being read.
fn enum_entry(b: &mut Builder, name: &str, arguments: Vec<Field>) {
    let class = b.current().name;
    let class = b.add(Expr::Name(class));
    let entry = b.add(Expr::Call(class, arguments.into()));
    b.declare(name, entry);
}

/// Only a scope can have annotations, so a field's go to a method of its name that takes its type.
/// The method is bound under a name that no code can spell.
fn annotate_field(
    b: &mut Builder,
    node: Node,
    name: &str,
    annotations: Vec<ExprId>,
    declared: impl FnOnce(&mut Builder) -> ExprId,
) {
    if annotations.is_empty() || !b.current().is_type() {
        return;
    }
    let method = b.scope(node, ScopeKind::Method, name, annotations, |b| {
        let (value, declared) = (b.parameter(Key::Position), declared(b));
        let value = b.typed(value, declared);
        b.declare("", value);
    });
    b.declare(&format!("@{name}"), method);
}
