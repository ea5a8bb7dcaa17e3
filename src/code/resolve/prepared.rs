//! A prepared statement that is kept in a field or at the top of a file queries where it is run.

use foldhash::HashMap;

use super::machine::Machine;
use super::project::FileId;
use super::value::Site;
use crate::code::program::{Expr, ExprId, Key, Program, ScopeId, Word};

/// The name under which a statement outlives the function that prepares it.
fn kept_name(program: &Program, scope: ScopeId, call: ExprId) -> Option<Word> {
    const NEXT: usize = 6;
    let Expr::Call(callee, _) = program.expr(call) else { return None };
    if !program.last_word(*callee)?.to_ascii_lowercase().starts_with("prepare") {
        return None;
    }
    let parents = std::iter::successors(Some(scope), |it| match *it {
        ScopeId::FILE => None,
        id => Some(program.scope(id).parent),
    });
    let lasting = parents.filter(|it| *it == ScopeId::FILE || program.scope(*it).is_type());
    let binding = lasting.flat_map(|it| &program.scope(it).bindings).find(|it| it.value == call);
    binding.map(|it| it.name).or_else(|| {
        program.exprs.iter().skip(call.0 as usize).take(NEXT).find_map(|it| match it {
            Expr::Amended(_, word, value) if *value == call => Some(*word),
            Expr::Record(fields) => match fields.iter().find(|it| it.value == call)?.key {
                Key::Name(word) => Some(word),
                _ => None,
            },
            _ => None,
        })
    })
}

/// The name of what a call's method is taken from.
fn receiver_name(program: &Program, call: ExprId) -> Option<&str> {
    let Expr::Call(callee, _) = program.expr(call) else { return None };
    let Expr::Member(receiver, _) = program.expr(*callee) else { return None };
    program.last_word(*receiver)
}

impl Machine<'_> {
    /// One that its file isn't seen to run stays where it is prepared.
    pub fn move_prepared_queries(&mut self) {
        let kept = |machine: &Self, site: Site| {
            let program = machine.program(site.frame);
            let name = kept_name(program, machine.frame(site.frame).scope, site.expr)?;
            Some((machine.file(site.frame), program.word(name)))
        };
        let queries = std::mem::take(&mut self.effects.queries);
        let names: Vec<_> = queries.iter().map(|(site, _)| kept(self, *site)).collect();
        let mut runs: HashMap<FileId, HashMap<&str, Vec<Site>>> = HashMap::default();
        for &(file, name) in names.iter().flatten() {
            runs.entry(file).or_default().entry(name).or_default();
        }
        for frame in self.frame_ids() {
            let Some(by_name) = runs.get_mut(&self.file(frame)) else { continue };
            for &expr in &self.scope(frame).steps {
                let name = receiver_name(self.program(frame), expr);
                if let Some(sites) = name.and_then(|it| by_name.get_mut(it)) {
                    sites.push(Site { frame, expr });
                }
            }
        }
        for ((site, table), name) in queries.into_iter().zip(names) {
            match name.and_then(|(file, name)| runs.get(&file)?.get(name)) {
                Some(sites) if !sites.is_empty() => {
                    self.effects.queries.extend(sites.iter().map(|it| (*it, table.clone())))
                }
                _ => self.effects.queries.push((site, table)),
            }
        }
    }
}
