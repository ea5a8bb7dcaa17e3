//! Records that describe routes, but reach their router in a way that is not followed.

use foldhash::HashSet;

use super::machine::Machine;
use super::value::{Foreign, Interned, Site, Value, ValueId};
use crate::code::program::{Expr, ExprId, Field, Key, Program, ScopeId};
use crate::code::reading::Kind;

const MOST_ROUTES: usize = 200;
const COMPONENT_KEYS: [&str; 3] = ["element", "component", "Component"];

/// The records with a path and something to show that a file's variables hold, in lists or records.
fn records(program: &Program) -> Vec<ExprId> {
    let has = |fields: &[Field], name: &str| {
        fields.iter().any(|it| matches!(it.key, Key::Name(key) if program.word(key) == name))
    };
    let bindings = &program.scope(ScopeId::FILE).bindings;
    let (mut pending, mut found): (Vec<ExprId>, _) =
        (bindings.iter().map(|it| it.value).collect(), Vec::new());
    while let Some(expr) = pending.pop() {
        match program.expr(expr) {
            Expr::Typed(value, _) => pending.push(*value),
            // Its children are left to it, as their paths may be relative to its own.
            Expr::Record(fields) if has(fields, "path") => {
                let shows = COMPONENT_KEYS.iter().any(|it| has(fields, it));
                if shows || has(fields, "children") {
                    found.push(expr);
                }
            }
            Expr::Record(fields) | Expr::List(fields) => {
                pending.extend(fields.iter().map(|it| it.value))
            }
            _ => {}
        }
    }
    found
}

impl Machine<'_> {
    /// Takes each for the argument of its stack's `stray_routes`, if its path is absolute and most of
    /// the components in it are no screen's yet.
    pub fn route_strays(&mut self) {
        let project = self.project;
        let codes: Vec<(Site, ValueId)> = (self.effects.routes.iter())
            .filter(|it| it.kind == Kind::Screen)
            .map(|it| (it.site, it.code))
            .collect();
        let shown: HashSet<ValueId> =
            codes.into_iter().flat_map(|(site, code)| self.leaves(site, code)).collect();
        for (file, program) in project.programs() {
            let mut stacks = project.app(file).stacks.iter();
            let name = stacks.find_map(|it| project.stacks[*it].stray_routes.as_ref());
            let (Some(name), Some(frame)) = (name, self.file_frame(file)) else { continue };
            let callee = Foreign::named(self.values.dotted_name(name));
            for expr in records(program) {
                let site = Site { frame, expr };
                self.step(|machine| {
                    let record = machine.values.add(Value::Record(site));
                    if machine.is_stray(site, record, &shown) {
                        machine.call_as(site, callee, record);
                    }
                });
            }
        }
    }

    fn is_stray(&mut self, site: Site, record: ValueId, shown: &HashSet<ValueId>) -> bool {
        let path = self.member(site, record, "path");
        let mut components = Vec::new();
        let mut family = Interned::from_iter([record]);
        for next in 0..MOST_ROUTES {
            let Some(&route) = family.get_index(next) else { break };
            let children = self.member(site, route, "children");
            family.extend(self.leaves(site, children));
            for name in COMPONENT_KEYS {
                let member = self.member(site, route, name);
                for leaf in self.leaves(site, member) {
                    components.extend(self.components(site, leaf, 0));
                }
            }
        }
        matches!(self.values.get(path), Value::Text(path, _) if path.starts_with('/'))
            && components.iter().filter(|it| shown.contains(it)).count() * 2 < components.len()
    }
}
