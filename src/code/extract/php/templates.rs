//! PHP's generic classes, which only their comments declare: `@template T`, `@extends Store<Lamp>`
//! and `@var class-string<T>`.

use tree_sitter::Node;

use super::name;
use crate::code::extract::builder::Builder;
use crate::code::program::{Expr, ExprId};

fn comment<'s>(b: &Builder<'s>, declaration: Node) -> &'s str {
    declaration.prev_sibling().filter(|it| it.kind() == "comment").map_or("", |it| b.source(it))
}

/// What stands between the angle brackets on the line of a tag.
fn arguments<'s>(comment: &'s str, tag: &str) -> Option<&'s str> {
    let line = comment.split_once(tag)?.1.lines().next()?;
    Some(line.split_once('<')?.1.split_once('>')?.0)
}

/// A class's parent, with the type arguments that its comment gives.
pub(super) fn with_arguments(b: &mut Builder, class: Node, parent: ExprId) -> ExprId {
    let Some(written) = arguments(comment(b, class), "@extends ") else { return parent };
    let arguments = written.split(',').map(|it| name(b, it.trim())).collect();
    b.add(Expr::Generic(parent, arguments))
}

/// The type parameter whose class a property holds.
pub(super) fn held_class(b: &mut Builder, property: Node) -> Option<ExprId> {
    let held = arguments(comment(b, property), "@var class-string")?;
    let class = property.parent()?.parent()?;
    let mut parameters = comment(b, class).split("@template ").skip(1);
    let position = parameters.position(|it| it.split_whitespace().next() == Some(held))?;
    Some(b.type_parameter(b.source_of(class, "name"), position))
}
