//! What Kotlin adds to a class from outside: extensions, blocks with a receiver, and calls of objects.

use super::calls::Arguments;
use super::machine::Machine;
use super::value::{Closure, FrameId, Site, Value, ValueId};
use crate::code::program::{Language, ScopeId, ScopeKind};

impl Machine<'_> {
    /// The extension function that a file or the class around a site has, where a receiver's
    /// `member` is not our own.
    pub fn extension(&mut self, site: Site, member: ValueId, name: &str) -> Option<ValueId> {
        if self.program(site.frame).language != Language::Kotlin {
            return None;
        }
        let mut has_marks = false;
        for alternative in self.values.alternatives(member) {
            let Value::Foreign(foreign) = self.values.get(alternative) else { return None };
            has_marks |= foreign.marks != ValueId::NO_FIELDS;
        }
        let (found, function) = self.member_extension(site, name).or_else(|| {
            let frame = self.file_frame(self.file(site.frame))?;
            let found = self.name(Site { frame, ..site }, name);
            Some((found, self.as_extension(found)?))
        })?;
        // A library's value is not of a class of ours.
        let extends_ours =
            matches!(self.values.get(self.frame(function.outer).this), Value::Instance(..));
        if extends_ours && has_marks { None } else { Some(found) }
    }

    /// There is none if those of that name extend several types, since a receiver's is seldom known.
    fn member_extension(&mut self, site: Site, name: &str) -> Option<(ValueId, Closure)> {
        let program = self.program(site.frame);
        let declares_it = |frame: &FrameId| {
            let scope = self.scope(*frame);
            let mut bindings = program.bindings(scope, name).iter();
            scope.kind == ScopeKind::Class
                && bindings.any(|it| program.scope(it.from).kind == ScopeKind::Extension)
        };
        let frame = self.outwards(site.frame).find(declares_it)?;
        let found = self.name(Site { frame, ..site }, name);
        let alternatives = self.values.alternatives(found).into_iter();
        let (values, functions): (Vec<ValueId>, Vec<Closure>) =
            alternatives.filter_map(|it| Some((it, self.as_extension(it)?))).unzip();
        let extended =
            |it: &Closure| self.program(it.outer).last_word(*self.scope(it.outer).bases.first()?);
        let first = *functions.first()?;
        if functions.iter().any(|it| extended(it) != extended(&first)) {
            return None;
        }
        Some((self.values.either(values), first))
    }

    fn as_extension(&self, value: ValueId) -> Option<Closure> {
        let Value::Function(function) = self.values.get(value) else { return None };
        if self.scope(function.outer).kind == ScopeKind::Extension { Some(function) } else { None }
    }

    /// Whether a function is written at the top of its file, as an extension or not.
    pub fn is_top_level(&self, function: Closure) -> bool {
        let (program, parent) = (self.program(function.outer), self.scope_of(function).parent);
        let around = program.scope(parent);
        let is_extension =
            program.language == Language::Kotlin && around.kind == ScopeKind::Extension;
        parent == ScopeId::FILE || (is_extension && around.parent == ScopeId::FILE)
    }

    /// The `this` of the nearest block around a site that has its own, as in `with(order) { }`.
    pub fn receiver(&mut self, site: Site) -> Option<ValueId> {
        if self.program(site.frame).language != Language::Kotlin {
            return None;
        }
        let is_block = |it: &FrameId| self.scope(*it).kind == ScopeKind::Function;
        let written = self.outwards(site.frame).take_while(is_block).find_map(|block| {
            Some(Site { frame: self.frame(block).outer?, expr: *self.scope(block).bases.first()? })
        });
        self.remembered(written?)
    }

    pub fn receiver_member(&mut self, site: Site, name: &str) -> Option<ValueId> {
        let receiver = self.receiver(site)?;
        self.own_member(site, receiver, name)
    }

    /// Calling an object calls its language's method for that. Any other is a member that is read by
    /// a call.
    pub fn invoke(&mut self, site: Site, object: ValueId, arguments: &Arguments) -> ValueId {
        let name = match self.program(site.frame).language {
            Language::Kotlin => "invoke",
            Language::Php => "__invoke",
            Language::Python => "__call__",
            _ => return object,
        };
        match self.class_member(object, name) {
            Some(method) => self.call(site, method, object, arguments),
            None => object,
        }
    }
}
