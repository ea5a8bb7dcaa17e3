//! Each call of a function that only makes an empty router gives another one.

use std::rc::Rc;

use super::effects::{Mount, ROUTER};
use super::machine::Machine;
use super::value::{Foreign, FrameId, Site, Value, ValueId};
use crate::code::program::{BindingKind, Expr, ExprId, Language, Program, Scope};

/// A factory's own routes and mounts are among so many of the latest.
const MOST_RECENT: usize = 2_000;

/// Whether a result is made anew, and not kept in a variable from outside.
fn is_new(program: &Program, function: &Scope, result: ExprId) -> bool {
    match *program.expr(result) {
        Expr::Call(..) => true,
        Expr::Typed(inner, _) => is_new(program, function, inner),
        Expr::Either(ref all) => all.iter().all(|it| is_new(program, function, *it)),
        Expr::Name(name) => {
            let bindings = program.bindings(function, program.word(name));
            bindings.iter().any(|it| it.kind == BindingKind::Declared)
        }
        _ => false,
    }
}

impl Machine<'_> {
    /// The router of a call, if the function that it runs in a frame is such a factory.
    pub fn fresh_router(&mut self, call: Site, frame: FrameId, result: ValueId) -> Option<ValueId> {
        let Value::Foreign(foreign) = self.values.get(result) else { return None };
        let Value::Made(made) = self.values.get(self.values.field(foreign.marks, ROUTER)?) else {
            return None;
        };
        let (program, scope, effects) = (self.program(frame), self.scope(frame), &self.effects);
        let mut routes = effects.routes.iter().rev().take(MOST_RECENT);
        let mut mounts = effects.mounts.iter().rev().take(MOST_RECENT);
        // It lies within the routers of the earlier calls, and may hold that of another factory.
        let is_fresh = |it: &Mount| it.is_implied && it.parent == Some(it.site);
        let is_factory = matches!(program.language, Language::TypeScript | Language::Python)
            && made.frame == frame
            && scope.returns.iter().all(|it| is_new(program, scope, *it))
            && effects.routers.get(&made)?.iter().all(|it| it.is_empty())
            && routes.all(|it| it.router != Some(made))
            && mounts.all(|it| is_fresh(it) || (it.parent != Some(made) && it.child != made));
        if !is_factory {
            return None;
        }
        let prefixes = vec![Rc::from("")];
        self.effects.routers.insert(call, prefixes.clone());
        if let Some(&stack) = self.effects.inner_routers.get(&made) {
            self.effects.inner_routers.insert(call, stack);
        }
        let (site, parent) = (call, Some(call));
        let mount =
            Mount { site, parent, prefixes, child: made, replaces: false, is_implied: true };
        self.effects.mounts.push(mount);
        self.defer(call.frame);
        let router = self.values.add(Value::Made(call));
        let marks = self.values.marked(foreign.marks, &[(ROUTER.into(), router)]);
        Some(self.values.foreign(Foreign { marks, ..foreign }))
    }
}
