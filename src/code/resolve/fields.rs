//! A field that a library's call fills, as an observable is, does its work for whoever reads it.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::effects::Request;
use super::machine::Machine;
use super::value::{Closure, FrameId, Site, Value, ValueId};
use crate::code::program::{BindingKind, Expr, ExprId, Language};

/// Where a field is read, and the expressions in its class's frame that make its value.
pub(super) type FieldRead = (Site, FrameId, RangeInclusive<ExprId>);

impl Machine<'_> {
    pub fn note_field_read(&mut self, site: Site, this: ValueId, name: &str) {
        let Value::Instance(class, _) = self.values.get(this) else { return };
        if self.program(site.frame).language != Language::TypeScript {
            return;
        }
        for part in self.class_info(class).parts.clone() {
            let (program, scope) = (self.program(part.outer), self.scope_of(part));
            let mut bindings = program.bindings(scope, name).iter();
            let Some(field) = bindings.find(|it| it.kind == BindingKind::Declared) else {
                continue;
            };
            let value = match *program.expr(field.value) {
                Expr::Typed(value, _) => value,
                _ => field.value,
            };
            if matches!(program.expr(value), Expr::Call(..)) {
                let earlier = scope.bindings.iter().map(|it| it.value).filter(|it| *it < value);
                let first = earlier.max().map_or(ExprId::ABSENT, |it| ExprId(it.0 + 1));
                let frame = self.frame_of(Closure { this, ..part });
                self.effects.field_reads.push((site, frame, first..=value));
            }
            return;
        }
    }

    /// Repeats each field's calls and requests where it is read.
    pub fn follow_field_reads(&mut self) {
        let mut requests: HashMap<FrameId, Vec<Request>> = HashMap::default();
        for request in self.effects.requests.iter().filter(|it| self.scope(it.site.frame).is_type())
        {
            requests.entry(request.site.frame).or_default().push(request.clone());
        }
        for (site, class, exprs) in std::mem::take(&mut self.effects.field_reads) {
            // A class's own fields are run with it.
            if site.frame == class {
                continue;
            }
            let mut uses = self.states[class.0 as usize].uses.clone();
            uses.retain(|(_, expr)| exprs.contains(expr));
            uses.into_iter().for_each(|(used, _)| self.link(site, used));
            let own = requests.get(&class).into_iter().flatten();
            let own = own.filter(|it| exprs.contains(&it.site.expr));
            self.effects.requests.extend(own.map(|it| Request {
                site,
                is_guess: true,
                ..it.clone()
            }));
        }
    }
}
