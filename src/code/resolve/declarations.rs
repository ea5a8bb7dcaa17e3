//! What a rule can ask about how a function or a class is written.

use super::machine::Machine;
use super::value::{Closure, POSITIONAL, Site, Value, ValueId};
use crate::code::program::{Expr, ExprId, Program};
use crate::code::stack::pattern::Pattern;

/// Java's name for an annotation's only argument.
const ONLY_ARGUMENT: &str = "value";

/// The last word of what a call calls, if it fits.
fn called<'p>(program: &'p Program, call: ExprId, pattern: &Pattern) -> Option<&'p str> {
    let (Expr::Call(callee, _) | Expr::Element(callee, _)) = program.expr(call) else {
        return None;
    };
    program.last_word(*callee).filter(|word| pattern.captures(&[word]).is_some())
}

impl Machine<'_> {
    fn declaration(&self, value: ValueId) -> Option<Closure> {
        match self.values.get(value) {
            Value::Function(closure) | Value::Class(closure) => Some(closure),
            _ => None,
        }
    }

    fn pattern(&self, text: ValueId) -> Option<Pattern> {
        self.values.texts(text).first().map(|(text, _)| Pattern::from(text.to_string()))
    }

    /// The arguments of a declaration's first annotation whose last word fits.
    pub fn annotation_of(&mut self, value: ValueId, word: ValueId) -> Option<ValueId> {
        let (closure, pattern) = (self.declaration(value)?, self.pattern(word)?);
        let program = self.program(closure.outer);
        let mut annotations = self.scope_of(closure).annotations.iter().copied();
        let expr = annotations.find(|it| called(program, *it, &pattern).is_some())?;
        let Expr::Call(_, fields) = program.expr(expr) else { return None };
        let mut arguments = self.arguments(Site { frame: closure.outer, expr }, fields);
        if let Some((key, _)) = arguments.iter_mut().find(|(key, _)| key == POSITIONAL) {
            *key = ONLY_ARGUMENT.into();
        }
        Some(self.values.add(Value::Fields(arguments.into())))
    }

    /// The first name that fits among those that a function or its blocks call.
    pub fn callee_of(&mut self, value: ValueId, word: ValueId) -> Option<ValueId> {
        let (closure, pattern) = (self.declaration(value)?, self.pattern(word)?);
        let program = self.program(closure.outer);
        let within = program.within(closure.scope);
        let name = within.flat_map(|it| &it.steps).find_map(|it| called(program, *it, &pattern))?;
        Some(self.values.text(name))
    }

    /// The declared types of a function's parameters, and their type arguments.
    pub fn parameter_types(&mut self, value: ValueId) -> Option<ValueId> {
        let closure = self.declaration(value)?;
        let (program, frame) = (self.program(closure.outer), self.frame_of(closure));
        let mut types = Vec::new();
        for binding in &self.scope_of(closure).bindings {
            if let Expr::Typed(value, declared) = *program.expr(binding.value)
                && matches!(program.expr(value), Expr::Parameter(_))
            {
                types.push(declared);
                if let Expr::Generic(_, arguments) = program.expr(declared) {
                    types.extend(arguments);
                }
            }
        }
        let types = types.into_iter().map(|expr| self.value(Site { frame, expr })).collect();
        Some(self.values.some(types))
    }
}
