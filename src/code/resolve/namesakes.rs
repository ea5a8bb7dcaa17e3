//! An object that comes from a container, a context or a plain parameter is known by its name:
//! `lampService` is the one `LampService` or `lampService` that a script declares.

use compact_str::CompactString;
use foldhash::HashMap;

use super::calls::{Arguments, positional};
use super::defaults::Defaults;
use super::effects::TABLE;
use super::machine::{Machine, Want};
use super::project::{FileId, Project};
use super::value::{Site, Value, ValueId};
use crate::code::program::{BindingKind, Expr, ExprId, Language, ScopeId, ScopeKind};

/// The endings of the names that stand for one thing in a whole app.
const ROLES: [&str; 11] = [
    "service",
    "store",
    "repository",
    "repo",
    "api",
    "client",
    "controller",
    "manager",
    "module",
    "dao",
    "queries",
];

const LOOKUPS: [&str; 9] = [
    "get",
    "Get",
    "resolve",
    "make",
    "inject",
    "getInstance",
    "useService",
    "useInjection",
    "useStore",
];

pub(super) struct Namesakes {
    /// By name in lower case, where the top of a script declares it.
    by_name: HashMap<String, Vec<(FileId, ExprId)>>,
    /// `None` until a prefix asks for one.
    pub defaults: Option<Defaults>,
}

impl Namesakes {
    pub fn new(project: &Project) -> Self {
        let mut by_name: HashMap<String, Vec<_>> = HashMap::default();
        for (file, program) in project.programs() {
            if program.language != Language::TypeScript {
                continue;
            }
            for binding in &program.scope(ScopeId::FILE).bindings {
                let is_object = match *program.expr(binding.value) {
                    Expr::Class(scope) => program.scope(scope).kind == ScopeKind::Class,
                    Expr::Record(_) => true,
                    _ => false,
                };
                if is_object && binding.kind == BindingKind::Declared {
                    let name = program.word(binding.name).to_lowercase();
                    by_name.entry(name).or_default().push((file, binding.value));
                }
            }
        }
        by_name
            .retain(|name, _| ROLES.iter().any(|it| name.len() > it.len() && name.ends_with(it)));
        Self { by_name, defaults: None }
    }
}

impl Machine<'_> {
    /// What a container gives for a class, as in `container.get(Lamps)`, is an instance of it.
    pub fn looked_up(
        &mut self,
        callee: Site,
        given: &Arguments,
        result: ValueId,
    ) -> Option<ValueId> {
        let (program, (_, class)) = (self.program(callee.frame), given.first()?);
        let is_lookup = program.language == Language::TypeScript
            && matches!(self.values.get(*class), Value::Class(_))
            && LOOKUPS.contains(&program.last_word(callee.expr)?)
            && self.values.alternatives(result).into_iter().all(|it| self.says_less(it, *class));
        if is_lookup { Some(self.instance_of(*class)) } else { None }
    }

    /// Whether a value is no more than something out of a map, or an instance of a class's ancestor.
    fn says_less(&mut self, value: ValueId, class: ValueId) -> bool {
        match self.values.get(value) {
            Value::Foreign(_) => self.mark(value, TABLE).is_none(),
            Value::Instance(other, _) if other != class => {
                let parts = self.class_info(class).parts.clone();
                matches!(self.values.get(other), Value::Class(it) if parts.contains(&it))
            }
            _ => self.values.is_vague(value),
        }
    }

    /// The method that is meant where nothing is known of a member of the expression at `site`.
    pub fn namesake_member(&mut self, site: Site, member: ValueId, name: &str) -> Option<ValueId> {
        let program = self.program(site.frame);
        if program.language != Language::TypeScript || !self.values.is_vague(member) {
            return None;
        }
        let plain = |expr| Some(program.last_word(expr)?.trim_start_matches(['_', '#', '$']));
        let mut key = CompactString::from_str_to_lowercase(plain(site.expr)?);
        // `services.lamp` is the `LampService`.
        if let Expr::Member(group, _) = *program.expr(site.expr)
            && !self.namesakes.by_name.contains_key(&*key)
        {
            let group = plain(group)?.strip_suffix('s')?;
            key += if group == "repositorie" { "repository" } else { group };
        }
        let mut places = self.namesakes.by_name.get(&*key)?.clone();
        let app = self.project.app_of(self.file(site.frame));
        if places.iter().any(|(file, _)| self.project.app_of(*file) == app) {
            places.retain(|(file, _)| self.project.app_of(*file) == app);
        }
        let [(file, expr)] = places[..] else { return None };
        let frame = self.file_frame(file)?;
        let mut object = self.remembered(Site { frame, expr })?;
        if matches!(self.values.get(object), Value::Class(_)) {
            object = self.instance_of(object);
        }
        let method = self.own_member(site, object, name)?;
        self.functions_among(&positional([method])).present()?;
        // A caller that knows the object still says more.
        self.want(member, Want::Object);
        Some(method)
    }
}
