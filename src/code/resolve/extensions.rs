//! The calls that Kotlin allows on a value whose class has no method of that name.

use super::calls::Arguments;
use super::machine::Machine;
use super::value::{Site, Value, ValueId};
use crate::code::program::{Language, ScopeKind};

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

    /// Calling an object calls its `invoke`. Any other is a member that is read by a call.
    pub fn invoke(&mut self, site: Site, object: ValueId, arguments: &Arguments) -> ValueId {
        if self.program(site.frame).language == Language::Kotlin
            && let Some(method) = self.class_member(site, object, "invoke")
        {
            return self.call(site, method, object, arguments);
        }
        object
    }
}
