//! The calls that follow one in a chain, as `only` does in `resource("lamps").only("index")`.

use super::machine::Machine;
use super::value::{Site, Value, ValueId};
use crate::code::program::Expr;

/// The steps between two calls of a chain are those of the later one's arguments.
const MOST_STEPS: usize = 30;

impl Machine<'_> {
    /// A record of each later call's arguments, by its name.
    pub fn chain(&mut self, site: Site) -> ValueId {
        let (program, steps) = (self.program(site.frame), &self.scope(site.frame).steps);
        let (mut last, mut calls) = (site.expr, Vec::new());
        for &step in
            steps.iter().skip(steps.partition_point(|it| *it <= site.expr)).take(MOST_STEPS)
        {
            if let Expr::Call(callee, fields) = program.expr(step)
                && let Expr::Member(object, name) = *program.expr(*callee)
                && object == last
            {
                let arguments = self.arguments(site, fields).into_iter().map(|(_, it)| it);
                calls.push((program.word(name).into(), self.values.list(arguments)));
                last = step;
            }
        }
        self.values.add(Value::Fields(calls.into()))
    }
}
