//! What Kotlin adds to a class from outside: extensions, blocks with a receiver, and calls of objects.

use super::calls::Arguments;
use super::machine::Machine;
use super::value::{Closure, FrameId, Site, Value, ValueId};
use crate::code::program::{Language, ScopeId, ScopeKind};

impl Machine<'_> {
    /// The extension function that a file sees, where a receiver's `member` is not our own.
    pub fn extension(&mut self, site: Site, member: ValueId, name: &str) -> Option<ValueId> {
        let Value::Foreign(member) = self.values.get(member) else { return None };
        if self.program(site.frame).language != Language::Kotlin {
            return None;
        }
        let frame = self.file_frame(self.file(site.frame))?;
        let found = self.name(Site { frame, ..site }, name);
        let Value::Function(function) = self.values.get(found) else { return None };
        // A library's value is not of a class of ours.
        let extends_ours =
            matches!(self.values.get(self.frame(function.outer).this), Value::Instance(..));
        let fits = !extends_ours || member.marks == ValueId::NO_FIELDS;
        let is_extension = self.scope(function.outer).kind == ScopeKind::Extension;
        if is_extension && fits { Some(found) } else { None }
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

    /// Calling an object calls its `invoke`. Any other is a member that is read by a call.
    pub fn invoke(&mut self, site: Site, object: ValueId, arguments: &Arguments) -> ValueId {
        if self.program(site.frame).language == Language::Kotlin
            && let Some(method) = self.class_member(object, "invoke")
        {
            return self.call(site, method, object, arguments);
        }
        object
    }
}
