//! Ruby's constants. An app's files share them all, and any file may reopen a class or a module.

use foldhash::HashMap;

use super::machine::Machine;
use super::project::{FileId, Project};
use super::value::{Closure, Foreign, Site, Value, ValueId};
use crate::code::program::{Binding, Language, ScopeId, ScopeKind};

/// A module that more files reopen is a namespace, and only the first of them give it methods.
const MOST_OPENINGS: usize = 20;

#[derive(Default)]
pub(super) struct Constants {
    /// By [`folded`] name, where a class or a module is opened. One with a base comes first.
    types: HashMap<String, Vec<(FileId, ScopeId)>>,
    /// By whole name, where any other constant is assigned.
    values: HashMap<String, (FileId, Binding)>,
    /// Each opening's closure, which is `None` while those around it are being worked out.
    closures: HashMap<(FileId, ScopeId), Option<Closure>>,
}

/// The same for a class's name as for its file's path, however its acronyms are spelt.
fn folded(name: &str) -> String {
    name.trim_start_matches([':', '/']).replace("::", "/").replace('_', "").to_lowercase()
}

fn within(outer: &str, name: &str) -> String {
    if outer.is_empty() { name.to_owned() } else { format!("{outer}::{name}") }
}

pub(super) fn is_constant(name: &str) -> bool {
    name.starts_with(|it: char| it.is_uppercase() || it == ':')
}

impl Constants {
    pub fn new(project: &Project) -> Self {
        let mut constants = Self::default();
        for (file, program) in project.programs().filter(|(_, it)| it.language == Language::Ruby) {
            for id in program.scope_ids() {
                let (scope, name) = (program.scope(id), program.word(program.scope(id).name));
                if scope.is_type() {
                    let openings = constants.types.entry(folded(name)).or_default();
                    let is_first = scope.kind == ScopeKind::Class && !scope.bases.is_empty();
                    openings.insert(if is_first { 0 } else { openings.len() }, (file, id));
                }
                for binding in scope.bindings.iter().filter(|it| is_constant(program.word(it.name)))
                {
                    constants
                        .values
                        .insert(within(name, program.word(binding.name)), (file, *binding));
                }
            }
        }
        constants
    }
}

impl<'a> Machine<'a> {
    /// It is looked for in the modules around it, at the top, and in its class's ancestors.
    pub fn constant(&mut self, site: Site, name: &str) -> ValueId {
        let mut outers = if name.starts_with(':') { Vec::new() } else { self.nesting(site) };
        outers.push("");
        let name = name.trim_start_matches(':');
        let found = self.first_constant(site, &outers, name).or_else(|| {
            let this = self.this(site);
            let parts = self.class_info(self.class_of(this)).parts.clone();
            let ancestors: Vec<&str> = parts.iter().map(|it| self.name_of_type(*it)).collect();
            self.first_constant(site, &ancestors, name)
        });
        found.unwrap_or_else(|| {
            let name = self.values.dotted_name(name);
            self.values.foreign(Foreign::named(name))
        })
    }

    /// The class that a framework means by a name or a path, in any module above the site's class.
    pub fn class_named(&mut self, site: Site, name: &str) -> Option<ValueId> {
        let own = self.nesting(site).first().copied().unwrap_or_default();
        let mut outers = vec![own];
        outers.extend(own.rmatch_indices("::").map(|(end, _)| &own[..end]).chain([""]));
        if name.starts_with(':') {
            outers = vec![""];
        }
        let file = self.file(site.frame);
        let first =
            outers.iter().find_map(|outer| self.openings(file, &within(outer, name), 1).pop())?;
        Some(self.values.add(Value::Class(first)))
    }

    /// The names of the classes and modules around a site, from the inside.
    fn nesting(&self, site: Site) -> Vec<&'a str> {
        let types = self.outwards(site.frame).map(|it| self.scope(it)).filter(|it| it.is_type());
        types.map(|it| self.program(site.frame).word(it.name)).collect()
    }

    fn name_of_type(&self, class: Closure) -> &'a str {
        self.program(class.outer).word(self.scope_of(class).name)
    }

    fn first_constant(&mut self, site: Site, outers: &[&str], name: &str) -> Option<ValueId> {
        outers.iter().find_map(|outer| {
            let name = within(outer, name);
            if let Some(&(file, binding)) = self.constants.values.get(&name) {
                let frame = self.open_frame(file, binding.from)?;
                return self.remembered(Site { frame, expr: binding.value });
            }
            let first = self.openings(self.file(site.frame), &name, 1).pop()?;
            Some(self.values.add(Value::Class(first)))
        })
    }

    /// Where two apps have a class of one name, each means its own.
    fn openings(&mut self, from: FileId, name: &str, most: usize) -> Vec<Closure> {
        let all = self.constants.types.get(&folded(name)).map_or(&[][..], Vec::as_slice);
        let is_own = |file: FileId| self.project.app_of(file) == self.project.app_of(from);
        let has_own = all.iter().any(|(file, _)| is_own(*file));
        let chosen: Vec<_> =
            all.iter().filter(|(file, _)| is_own(*file) == has_own).take(most).copied().collect();
        chosen.into_iter().filter_map(|(file, scope)| self.opening(file, scope)).collect()
    }

    fn opening(&mut self, file: FileId, scope: ScopeId) -> Option<Closure> {
        if let Some(known) = self.constants.closures.get(&(file, scope)) {
            return *known;
        }
        self.deeper(None, |machine| {
            machine.constants.closures.insert((file, scope), None);
            let closure = machine.open_closure(file, scope);
            machine.constants.closures.insert((file, scope), closure);
            closure
        })
    }

    /// The opening that stands for a class, whichever one its code is in.
    pub fn first_opening(&mut self, class: Closure) -> Closure {
        self.openings(self.file(class.outer), self.name_of_type(class), 1).pop().unwrap_or(class)
    }

    pub fn later_openings(&mut self, class: Closure) -> Vec<Closure> {
        let mut all =
            self.openings(self.file(class.outer), self.name_of_type(class), MOST_OPENINGS);
        all.retain(|it| *it != class);
        all
    }

    /// A class gets members from calls in its body, and in the modules that it includes itself.
    pub fn run_bodies(&mut self, this: ValueId, class: Closure) {
        let mut bodies = [vec![class], self.later_openings(class)].concat();
        for opening in bodies.clone() {
            for &expr in &self.scope_of(opening).bases {
                let base = self.value(Site { frame: opening.outer, expr });
                for base in self.values.alternatives(base) {
                    let parts = self.class_info(base).parts.clone();
                    if parts.iter().all(|it| self.scope_of(*it).kind == ScopeKind::Interface) {
                        bodies.extend(parts);
                    }
                }
            }
        }
        for body in bodies {
            let frame = self.frame_of(Closure { this, ..body });
            self.run(frame);
        }
    }
}
