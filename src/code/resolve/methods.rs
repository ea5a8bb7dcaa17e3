//! The method that a handler is meant for, where it takes any.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::machine::Machine;
use super::requests::Traffic;
use super::routes::Entry;
use super::value::Site;
use crate::code::paths::{ANY_METHOD, is_method};
use crate::code::program::{Expr, ExprId, Language, Program};
use crate::code::stack::Expression;

/// A script may compare other things with `"DELETE"` too, such as the type of an event.
pub(super) fn may_be_method(program: &Program, subject: ExprId) -> bool {
    !matches!(program.language, Language::TypeScript | Language::Ruby)
        || program.last_word(subject).is_none_or(|it| it.to_lowercase().contains("method"))
}

impl Machine<'_> {
    /// Names it after the one method that its callers use. Without callers, that is `POST` if it
    /// reads a body, and else `GET`.
    pub fn name_methods(&self, entries: &mut [Entry], traffic: &Traffic) {
        let mut sent: HashMap<Site, Vec<&str>> = HashMap::default();
        for request in &self.effects.requests {
            let methods = request
                .methods
                .iter()
                .map(|it| &**it)
                .filter(|it| is_method(it) && !matches!(*it, "HEAD" | "OPTIONS"));
            sent.entry(request.site).or_default().extend(methods);
        }
        let mut used: HashMap<usize, BTreeSet<&str>> = HashMap::default();
        for (site, entry) in &traffic.served {
            used.entry(*entry).or_default().extend(sent.get(site).into_iter().flatten());
        }
        let taken: HashSet<(String, String)> =
            entries.iter().map(|it| (it.found.app.clone(), it.found.name.clone())).collect();
        for (position, entry) in
            entries.iter_mut().enumerate().filter(|(_, it)| it.method == ANY_METHOD)
        {
            let stack = self.project.stacks.iter().find(|it| it.id == entry.found.stack);
            let (Some(body), Some(site)) = (stack.and_then(|it| it.body.as_ref()), entry.site)
            else {
                continue;
            };
            let mut frames = entry.frames.iter().chain([&site.frame]);
            let method = match Vec::from_iter(used.remove(&position).unwrap_or_default())[..] {
                [only] => only,
                [] if frames.any(|it| mentions(self.program(*it), body)) => "POST",
                [] => "GET",
                _ => continue,
            };
            let name = format!("{method} {}", entry.path);
            if !taken.contains(&(entry.found.app.clone(), name.clone())) {
                entry.found.name = name;
            }
        }
    }
}

/// Whether a file has a word, or a member of a variable, that fits.
fn mentions(program: &Program, words: &Expression) -> bool {
    let is_member = |expr: &Expr| {
        let Expr::Member(object, word) = *expr else { return false };
        let object = program.last_word(object).unwrap_or_default();
        words.is_match(&format!("{object}.{}", program.word(word)))
    };
    program.words.iter().any(|it| words.is_match(it)) || program.exprs.iter().any(is_member)
}
