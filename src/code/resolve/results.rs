//! The results of a Go call after its first.

use super::machine::Machine;
use super::value::{FrameId, Site, Value, ValueId};
use crate::code::program::{Expr, ExprId};

impl Machine<'_> {
    pub fn later_result(&mut self, call: Site, name: &str) -> ValueId {
        let Expr::Call(callee, fields) = self.program(call.frame).expr(call.expr) else {
            return ValueId::UNKNOWN;
        };
        let (callee, _) = self.callee(Site { expr: *callee, ..call });
        let (arguments, mut results) = (self.arguments(call, fields), Vec::new());
        for callee in self.leaves(call, callee) {
            let Value::Function(closure) = self.values.get(callee) else { continue };
            let frame = self.frame_of(closure);
            let (mut result, given) =
                (self.bound_result(frame, name), self.given(frame, &arguments));
            if !given.is_empty()
                && self.depends_on(result, frame)
                && self.may_refine(call, closure)
                && self.is_promising(closure, &given)
            {
                let own = self.refined(call, frame, given.into_iter().map(Some).collect());
                result = self.bound_result(own, name);
            }
            results.push(result);
        }
        self.values.either(results).present().unwrap_or(ValueId::UNKNOWN)
    }

    fn bound_result(&mut self, frame: FrameId, name: &str) -> ValueId {
        let bindings = self.program(frame).bindings(self.scope(frame), name);
        let exprs: Vec<ExprId> = bindings.iter().map(|it| it.value).collect();
        self.any_live(Site { frame, expr: ExprId::ABSENT }, &exprs)
    }
}
