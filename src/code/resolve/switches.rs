//! Screens that a table of routes only names, and that some markup chooses among by that name, as in
//! `<LampsScreen v-if="screen === 'Lamps'" />`.

use foldhash::HashMap;

use super::machine::Machine;
use super::project::{FileId, Project};
use super::value::{Site, ValueId};
use crate::code::program::{Branch, Expr, ExprId, Language, Program, ScopeId};

const PAGE_ENDINGS: [&str; 3] = ["Screen", "Page", "View"];
/// A choice among fewer components is one of screens only if their names say so.
const LEAST_CASES: usize = 3;

/// A component that is rendered for one name.
#[derive(Clone, Copy)]
pub(super) struct Case {
    file: FileId,
    scope: ScopeId,
    component: ExprId,
    /// Whether it is named like a screen, and how many others it is chosen from.
    rank: (bool, usize),
}

/// By app and name, the cases that have the highest rank.
pub(super) type Switches = HashMap<(usize, String), Vec<Case>>;

/// The outermost component that a branch renders.
fn rendered(program: &Program, branch: &Branch) -> Option<ExprId> {
    branch.exprs.clone().rev().find_map(|it| match program.expr(ExprId(it)) {
        Expr::Element(component, _) if !branch.is_negated => Some(*component),
        _ => None,
    })
}

fn switches(project: &Project) -> Switches {
    let mut switches = Switches::default();
    for (file, program) in project.programs().filter(|it| it.1.language == Language::TypeScript) {
        for scope in program.scope_ids() {
            let branches = program.scope(scope).branches.iter();
            let cases: Vec<_> =
                branches.filter_map(|it| Some((it, rendered(program, it)?))).collect();
            for &(branch, component) in &cases {
                let name = program.last_word(component).unwrap_or_default();
                let is_page = PAGE_ENDINGS.iter().any(|it| name.ends_with(it));
                if !is_page && cases.len() < LEAST_CASES {
                    continue;
                }
                let case = Case { file, scope, component, rank: (is_page, cases.len()) };
                for name in &branch.cases {
                    let key = (project.app_of(file), program.word(*name).to_owned());
                    let best = switches.entry(key).or_default();
                    if best.first().is_some_and(|it| it.rank < case.rank) {
                        best.clear();
                    }
                    if best.first().is_none_or(|it| it.rank == case.rank) {
                        best.push(case);
                    }
                }
            }
        }
    }
    switches
}

impl Machine<'_> {
    /// The one component that a site's app renders for a name.
    pub fn switched_component(&mut self, site: Site, name: &str) -> Option<ValueId> {
        let (project, app) = (self.project, self.project.app_of(self.file(site.frame)));
        let all = self.switches.get_or_insert_with(|| switches(project));
        let [case] = all.get(&(app, name.to_owned()))?[..] else { return None };
        let frame = self.open_frame(case.file, case.scope)?;
        Some(self.value(Site { frame, expr: case.component }))
    }
}
