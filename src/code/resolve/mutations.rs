//! A hook may make several mutations. Each sends its request where it is started.

use foldhash::HashMap;

use super::effects::Request;
use super::machine::Machine;
use super::value::{FrameId, Site};
use crate::code::program::{Expr, ExprId, Program, Scope, Word};

const STARTS: [&str; 2] = ["mutate", "mutateAsync"];

/// The variable of a hook that takes the mutation which a call makes or gives the options of.
fn variable(program: &Program, hook: &Scope, call: ExprId) -> Option<Word> {
    let binding = hook.bindings.iter().find(|binding| {
        let Expr::Call(callee, arguments) = program.expr(binding.value) else { return false };
        program.last_word(*callee) == Some("useMutation")
            && (binding.value == call || arguments.iter().any(|it| it.value == call))
    });
    binding.map(|it| it.name)
}

/// The variable whose mutation a member starts.
fn started(program: &Program, member: ExprId) -> Option<Word> {
    let Expr::Member(object, word) = *program.expr(member) else { return None };
    let Expr::Name(name) = *program.expr(object) else { return None };
    if STARTS.contains(&program.word(word)) { Some(name) } else { None }
}

/// Whether a file only starts the mutation and reads its state, and hands neither it nor its start on.
fn stays_at_home(program: &Program, name: Word) -> bool {
    let is_name = |it: &Expr| matches!(it, Expr::Name(word) if *word == name);
    let (mut mentions, mut reads, mut starts) = (0, 0, 0);
    for expr in &program.exprs {
        mentions += usize::from(is_name(expr));
        match expr {
            Expr::Member(object, word) if !STARTS.contains(&program.word(*word)) => {
                reads += usize::from(is_name(program.expr(*object)))
            }
            Expr::Call(callee, _) => starts += usize::from(started(program, *callee) == Some(name)),
            _ => {}
        }
    }
    starts > 0 && mentions == reads + starts
}

impl Machine<'_> {
    /// One that may be started anywhere else stays where it is made.
    pub fn move_mutations(&mut self) {
        let requests = std::mem::take(&mut self.effects.requests);
        let keys: Vec<_> = requests.iter().map(|it| self.mutation_at(it.site)).collect();
        let mut starts: HashMap<(FrameId, Word), Vec<Site>> =
            keys.iter().flatten().map(|it| (*it, Vec::new())).collect();
        let has_any = !starts.is_empty();
        for frame in self.frame_ids().take_while(|_| has_any) {
            let program = self.program(frame);
            for &expr in &self.scope(frame).steps {
                let Expr::Call(callee, _) = program.expr(expr) else { continue };
                let Some(name) = started(program, *callee) else { continue };
                for hook in self.outwards(frame) {
                    starts.entry((hook, name)).and_modify(|it| it.push(Site { frame, expr }));
                }
            }
        }
        for (request, key) in requests.into_iter().zip(keys) {
            match key.and_then(|it| starts.get(&it)) {
                Some(sites) => self.effects.requests.extend(sites.iter().map(|&site| Request {
                    site,
                    methods: request.methods.clone(),
                    urls: request.urls.clone(),
                    is_guess: request.is_guess,
                })),
                None => self.effects.requests.push(request),
            }
        }
    }

    fn mutation_at(&self, site: Site) -> Option<(FrameId, Word)> {
        let (program, hook) = (self.program(site.frame), self.scope(site.frame));
        if !program.word(hook.name).starts_with("use") {
            return None;
        }
        let name = variable(program, hook, site.expr).filter(|it| stays_at_home(program, *it))?;
        Some((site.frame, name))
    }
}
