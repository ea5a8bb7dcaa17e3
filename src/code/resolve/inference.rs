//! What Swift leaves to its compiler: whose member `.post` is, which extension has a member, and which
//! function some labels mean.

use super::calls::Arguments;
use super::machine::Machine;
use super::value::{Closure, POSITIONAL, Site, Value, ValueId};
use crate::code::program::{CASE, Key, Language};

impl Machine<'_> {
    /// Whether a value may be a member whose type is left out.
    pub fn lacks_type(&self, site: Site, value: ValueId) -> bool {
        let is_member =
            |it: ValueId| matches!(self.values.get(it), Value::Text(..) | Value::Record(_));
        self.program(site.frame).language == Language::Swift
            && self.values.alternatives(value).into_iter().any(is_member)
    }

    /// The value with each such member taken from the declared type, if that has it.
    pub fn inferred(&mut self, declared: Site, value: ValueId) -> ValueId {
        let (class, mut members) = (self.value(declared), Vec::new());
        for member in self.values.alternatives(value) {
            let inferred = self.deeper(None, |it| it.inferred_member(declared, class, member));
            members.push(inferred.unwrap_or(member));
        }
        self.values.either(members)
    }

    fn inferred_member(&mut self, site: Site, class: ValueId, member: ValueId) -> Option<ValueId> {
        if let Value::Text(name, _) = self.values.get(member) {
            return self.own_member(site, class, &name);
        }
        let entries = self.entries(member, None);
        let ((key, name), arguments) = entries.split_first()?;
        let callee = match self.values.get(*name) {
            Value::Text(name, _) if key == CASE && &*name == "init" => class,
            Value::Text(name, _) if key == CASE => self.own_member(site, class, &name)?,
            _ => return None,
        };
        Some(self.call(site, callee, class, arguments))
    }

    /// A member that our own extension gives a library's type, as in `URL.server`. One that rules
    /// have marked keeps its meaning.
    pub fn extended_member(&mut self, site: Site, object: ValueId, name: &str) -> Option<ValueId> {
        let Value::Foreign(foreign) = self.values.get(object) else { return None };
        if self.program(site.frame).language != Language::Swift
            || foreign.marks != ValueId::NO_FIELDS
        {
            return None;
        }
        let extended = self.values.words(foreign.name).first()?.to_string();
        let extensions = self.extensions_with(&extended, name);
        self.member_among(object, &extensions, name)
    }

    /// Whether a function has a parameter for the label of each argument.
    /// Only a closure may leave its label out.
    pub fn takes_labels(&self, function: Closure, arguments: &Arguments) -> bool {
        let (program, parameters) =
            (self.program(function.outer), &self.scope_of(function).parameters);
        let takes = |label: &str, value: ValueId| match self.values.get(value) {
            Value::Function(_) if label == POSITIONAL => true,
            _ if label == POSITIONAL => parameters.contains(&Key::Position),
            _ => parameters
                .iter()
                .any(|it| matches!(it, Key::Name(word) if program.word(*word) == label)),
        };
        program.language != Language::Swift || arguments.iter().all(|(label, it)| takes(label, *it))
    }
}
