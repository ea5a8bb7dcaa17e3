//! The type arguments of a generic class, which its code reads as members such as `Store<0>`.

use super::machine::Machine;
use super::value::{Closure, Site, Value, ValueId};
use crate::code::program::{Expr, Language};

impl Machine<'_> {
    /// What an instance's declared type, or else one of its classes, gives for such a member.
    pub fn type_argument(&mut self, this: ValueId, member: &str) -> Option<ValueId> {
        let Value::Instance(class, given) = self.values.get(this) else { return None };
        if let Some(argument) = self.values.field(given, member) {
            return Some(argument);
        }
        let (owner, position) = member.strip_suffix('>')?.split_once('<')?;
        let position: usize = position.parse().ok()?;
        let (part, expr) = self.class_info(class).parts.iter().find_map(|&part| {
            let program = self.program(part.outer);
            self.scope_of(part).bases.iter().find_map(|it| match program.expr(*it) {
                Expr::Generic(base, arguments) if program.last_word(*base) == Some(owner) => {
                    Some((part, *arguments.get(position)?))
                }
                _ => None,
            })
        })?;
        let frame = self.frame_of(Closure { this, ..part });
        self.remembered(Site { frame, expr })
    }

    /// An instance of a declared class. In Go, it knows the classes among its type arguments.
    pub fn declared_instance(&mut self, declared: Site, class: ValueId) -> ValueId {
        let mut given = Vec::new();
        if self.program(declared.frame).language == Language::Go {
            for (position, (_, argument)) in self.type_arguments(declared).into_iter().enumerate() {
                if let (Value::Class(_), Some(owner)) =
                    (self.values.get(argument), self.name_of(class))
                {
                    given.push((format!("{owner}<{position}>").into(), argument));
                }
            }
        }
        if given.is_empty() {
            return self.instance_of(class);
        }
        let given = self.values.add(Value::Fields(given.into()));
        self.values.add(Value::Instance(class, given))
    }
}
