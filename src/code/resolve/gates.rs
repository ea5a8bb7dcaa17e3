//! Wrappers that let only some callers through to a handler, as `withAuth(handler)` does. They are
//! middleware, so what they look up belongs to no endpoint.

use std::sync::LazyLock;

use regex::Regex;

use super::machine::Machine;
use super::value::{FrameId, Site};
use crate::code::program::{Expr, Scope};

const NAMES: &str = "(?i)^_?((with|require|ensure|need)s?_?(api|user|admin|jwt|token|optional)?_?\
    (auth|authentication|authorization|login|admin|session|permissions?|roles?|api_?key|token)\
    |(login|auth|admin|token|jwt|api_?key|permissions?|roles?)_?required|authenticated?)$";
/// The names of the parameter that takes the handler.
const HANDLERS: [&str; 9] =
    ["handler", "callback", "cb", "fn", "f", "func", "view", "view_func", "h"];

impl Machine<'_> {
    /// Whether a frame is a gate, or is written in one.
    pub fn is_in_gate(&self, frame: FrameId) -> bool {
        static GATE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(NAMES).ok());
        let program = self.program(frame);
        let takes_handler = |scope: &Scope| {
            !scope.parameters.is_empty()
                && HANDLERS.iter().any(|it| !program.bindings(scope, it).is_empty())
        };
        let is_gate = |name: &str| GATE.as_ref().is_some_and(|it| it.is_match(name));
        let scopes = || self.outwards(frame).map(|it| self.scope(it));
        scopes().any(takes_handler) && scopes().any(|it| is_gate(program.word(it.name)))
    }

    /// Whether a gate calls a function by its name, and not as the way to its handler.
    pub fn is_check(&self, site: Site, used: FrameId) -> bool {
        let program = self.program(site.frame);
        let Expr::Call(callee, fields) = program.expr(site.expr) else { return false };
        let name = self.program(used).word(self.scope(used).name);
        let may_be_handler = |expr| match program.expr(expr) {
            Expr::Name(it) => HANDLERS.contains(&program.word(*it)),
            other => matches!(other, Expr::Function(_)),
        };
        program.last_word(*callee) == Some(name)
            && !may_be_handler(*callee)
            && !fields.iter().any(|it| may_be_handler(it.value))
            && !self.is_in_gate(used)
    }
}
