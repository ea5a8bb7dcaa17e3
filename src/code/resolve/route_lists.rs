//! A function that copies a tree of routes, as to guard each of them, leaves their paths as they are.

use super::calls::Arguments;
use super::machine::Machine;
use super::value::{Site, Value, ValueId};
use crate::code::program::{Expr, ExprId, Key, Language, Program, ScopeId};

/// Whether a function calls itself, and makes records that copy another but for its children.
fn copies_tree(program: &Program, function: ScopeId) -> bool {
    let (own, first) = (program.scope(function), function.0 as usize);
    let inner = program.scopes.iter().skip(first + 1).take_while(|it| it.parent.0 >= function.0);
    let steps: Vec<ExprId> = inner.chain([own]).flat_map(|it| it.steps.iter().copied()).collect();
    let calls_itself = |it: &&ExprId| {
        matches!(program.expr(**it), Expr::Call(callee, _)
            if matches!(program.expr(*callee), Expr::Name(name) if program.word(*name) == program.word(own.name)))
    };
    let (Some(_), Some(start), Some(end)) = (
        steps.iter().find(calls_itself),
        steps.iter().map(|it| it.0).min(),
        steps.iter().map(|it| it.0).max(),
    ) else {
        return false;
    };
    let records = (start..=end).filter_map(|it| match program.expr(ExprId(it)) {
        Expr::Record(fields) => Some(fields),
        _ => None,
    });
    let keys: Vec<Key> = records.flat_map(|it| it.iter().map(|it| it.key)).collect();
    let has = |name| keys.iter().any(|it| matches!(it, Key::Name(it) if program.word(*it) == name));
    keys.contains(&Key::Spread) && has("children") && !has("path")
}

impl Machine<'_> {
    /// The routes that such a function is given.
    pub fn reworked_routes(
        &mut self,
        site: Site,
        callee: ValueId,
        given: &Arguments,
    ) -> Option<ValueId> {
        let (Value::Function(function), &(_, routes)) = (self.values.get(callee), given.first()?)
        else {
            return None;
        };
        let Value::List(all) = self.values.get(routes) else { return None };
        let (program, first) = (self.program(function.outer), *all.first()?);
        if program.language != Language::TypeScript
            || !matches!(self.values.get(first), Value::Record(_))
            || !copies_tree(program, function.scope)
        {
            return None;
        }
        self.own_member(site, first, "path").map(|_| routes)
    }
}
