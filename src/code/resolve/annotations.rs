//! Annotations, decorators and attributes, which set rules off as calls do.

use compact_str::CompactString;

use super::calls::{Arguments, positional};
use super::machine::{Machine, Want};
use super::rules::Invocation;
use super::value::{Closure, Foreign, FrameId, NameId, Site, Value, ValueId};
use crate::code::program::{Expr, Language};
use crate::code::stack::Trigger;

/// An annotation of somebody else's, with its receiver and its arguments.
type Annotation = (Foreign, ValueId, Vec<(CompactString, ValueId)>);

impl Machine<'_> {
    /// Applies the annotations of a function or a class. Their effects belong to `frame`.
    pub fn annotate(
        &mut self,
        closure: Closure,
        target: ValueId,
        frame: FrameId,
        mut marks: ValueId,
    ) -> ValueId {
        for &expr in &self.scope_of(closure).annotations {
            let (site, written) = (Site { frame, expr }, Site { frame: closure.outer, expr });
            if self.program(frame).language == Language::Python {
                self.decorate(written, target);
            }
            for (callee, receiver, arguments) in self.meant(written, &[], &mut Vec::new()) {
                self.query_texts(site, &arguments);
                self.want(receiver, Want::Object);
                let callee = Foreign {
                    marks: self.values.marked(marks, &self.values.fields(callee.marks)),
                    ..callee
                };
                let invocation =
                    Invocation { site, callee, receiver, target, arguments: &arguments };
                if let Some(outcome) = self.apply_rules(Trigger::Annotation, &invocation) {
                    marks = outcome.result.marks;
                }
            }
        }
        marks
    }

    /// Applies a decorator of our own that is given a path, and so may register a route. What it
    /// does belongs to the code around the function.
    fn decorate(&mut self, written: Site, target: ValueId) {
        let Expr::Call(callee, fields) = self.program(written.frame).expr(written.expr) else {
            return;
        };
        let (callee, receiver) = self.callee(Site { expr: *callee, ..written });
        if !matches!(self.values.get(callee), Value::Function(_)) {
            return;
        }
        let arguments = self.arguments(written, fields);
        let is_path = |value: ValueId| matches!(self.values.get(value), Value::Text(it, _) if it.is_empty() || it.starts_with('/'));
        if !arguments.iter().any(|(_, it)| is_path(*it)) {
            return;
        }
        let decorator = self.call(written, callee, receiver, &arguments);
        if let Value::Function(closure) = self.values.get(decorator) {
            let open = self.frame_of(closure);
            let frame = self.frame_with(open, vec![Some(target)], ValueId::NO_FIELDS);
            self.run(frame);
        } else {
            self.call(written, decorator, decorator, &positional([target]));
        }
    }

    /// A Java annotation of our own stands for those that it has itself, and hands them its arguments.
    fn meant(
        &mut self,
        written: Site,
        handed: &Arguments,
        seen: &mut Vec<Closure>,
    ) -> Vec<Annotation> {
        let program = self.program(written.frame);
        let Expr::Call(callee, fields) = program.expr(written.expr) else { return Vec::new() };
        let (callee, receiver) = self.callee(Site { expr: *callee, ..written });
        let arguments = [&self.arguments(written, fields), handed].concat();
        let mut meant = Vec::new();
        for callee in self.values.alternatives(callee) {
            match self.values.get(callee) {
                Value::Foreign(callee) => {
                    let name = self.imported(written.frame, callee.name).unwrap_or(callee.name);
                    meant.push((Foreign { name, ..callee }, receiver, arguments.clone()));
                }
                Value::Class(own) if program.language.is_jvm() && !seen.contains(&own) => {
                    seen.push(own);
                    for &expr in &self.scope_of(own).annotations {
                        let inner = Site { frame: own.outer, expr };
                        meant.extend(
                            self.deeper(Vec::new(), |it| it.meant(inner, &arguments, seen)),
                        );
                    }
                }
                Value::Function(own)
                    if program.language == Language::TypeScript && !seen.contains(&own) =>
                {
                    seen.push(own);
                    meant.extend(self.composed(own, &arguments, seen));
                }
                _ => {}
            }
        }
        meant
    }

    /// A TypeScript decorator of our own stands for those that it calls.
    fn composed(
        &mut self,
        decorator: Closure,
        arguments: &Arguments,
        seen: &mut Vec<Closure>,
    ) -> Vec<Annotation> {
        let open = self.frame_of(decorator);
        let given = self.given(open, arguments).into_iter().map(Some).collect();
        let (frame, mut meant) = (self.frame_with(open, given, ValueId::NO_FIELDS), Vec::new());
        let program = self.program(frame);
        for &expr in &self.scope(frame).steps {
            let Expr::Call(callee, _) = *program.expr(expr) else { continue };
            let is_decorator = matches!(*program.expr(callee), Expr::Name(it)
                if program.word(it).starts_with(char::is_uppercase));
            if is_decorator {
                let inner = Site { frame, expr };
                meant.extend(self.deeper(Vec::new(), |it| it.meant(inner, &[], seen)));
            }
        }
        meant
    }

    /// A bare name may come from any library whose names the file takes over, and the rules tell which.
    fn imported(&mut self, frame: FrameId, name: NameId) -> Option<NameId> {
        let [word] = self.values.words(name)[..] else { return None };
        let (word, frame) = (CompactString::from(word), self.file_frame(self.file(frame))?);
        self.scope(frame).bases.iter().find_map(|&expr| {
            let library = self.remembered(Site { frame, expr })?;
            let Value::Foreign(library) = self.values.get(library) else { return None };
            let name = self.values.name(library.name, &word);
            if self.matching(Trigger::Annotation, name).is_empty() { None } else { Some(name) }
        })
    }
}
