//! A client that is generated when the app is built is not in the repository. Its methods are named
//! after the operations of the API, so the names tell the endpoints if most of them fit one.

use compact_str::CompactString;
use foldhash::HashMap;
use indexmap::IndexMap;

use super::machine::Machine;
use super::routes::Entry;
use super::value::{Site, Value, ValueId};
use crate::code::program::{Expr, ExprId, Language};
use crate::code::reading::Kind;

/// The endings of the names of such clients.
const CLIENTS: [&str; 4] = ["api", "client", "service", "sdk"];
/// Fewer names may fit by chance.
const LEAST_OPERATIONS: usize = 4;
/// A generator leaves out the start that all paths share.
const MOST_SHARED_SEGMENTS: usize = 3;

/// A call of a method that none of our code declares.
pub(super) struct Operation {
    site: Site,
    client: CompactString,
    name: String,
}

fn folded(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

/// The names that are made of a path and a verb, as for Django's views. Each says whether it is usual.
fn path_names(entry: &Entry) -> Vec<(String, bool)> {
    let verbs: &[(&str, bool)] = match &*entry.method {
        "GET" if entry.path.trim_end_matches('/').ends_with('}') => &[("retrieve", true)],
        "GET" => &[("list", true), ("retrieve", false), ("", false)],
        "POST" => &[("create", true), ("", false)],
        "PUT" => &[("update", true)],
        "PATCH" => &[("partialupdate", true)],
        "DELETE" => &[("destroy", true)],
        _ => &[],
    };
    let words: Vec<&str> =
        entry.path.split('/').filter(|it| !it.is_empty() && !it.contains('{')).collect();
    let mut names = Vec::new();
    for start in (0..words.len()).take(MOST_SHARED_SEGMENTS + 1) {
        let stem = folded(&words[start..].concat());
        let verbs = verbs.iter().filter(|(verb, _)| !verb.is_empty() || start + 1 < words.len());
        names.extend(verbs.map(|(verb, is_usual)| (format!("{stem}{verb}"), *is_usual)));
    }
    names
}

impl Machine<'_> {
    pub fn note_operation(&mut self, site: Site, written: ExprId, callee: ValueId) {
        let program = self.program(site.frame);
        let (Language::TypeScript, Value::Foreign(_), &Expr::Member(object, name)) =
            (program.language, self.values.get(callee), program.expr(written))
        else {
            return;
        };
        let client =
            CompactString::from_str_to_lowercase(program.last_word(object).unwrap_or_default());
        if CLIENTS.iter().any(|it| client.ends_with(it)) {
            self.effects.operations.push(Operation {
                site,
                client,
                name: folded(program.word(name)),
            });
        }
    }

    /// The names that are made of a handler's: alone, after its class's, or before its path and method.
    fn handler_names(&self, entry: &Entry) -> Vec<(String, bool)> {
        let Some(&frame) = entry.frames.first() else { return Vec::new() };
        let program = self.program(frame);
        let own = program.word(self.scope(frame).name);
        let with_class = program.symbol(self.frame(frame).scope);
        let mut names = vec![with_class, format!("{own}{}{}", entry.path, entry.method)];
        // Any client may have a method of one word, such as `get`.
        if own.chars().skip(1).any(|it| it == '_' || it.is_uppercase()) {
            names.push(own.to_owned());
        }
        names.iter().map(|it| (folded(it), true)).collect()
    }

    /// The calls of such clients, each with the position of its endpoint in another app.
    pub fn operations(&self, entries: &[Entry]) -> Vec<(Site, usize)> {
        let mut named: HashMap<String, Vec<(usize, bool)>> = HashMap::default();
        let endpoints =
            entries.iter().enumerate().filter(|(_, it)| it.found.kind == Kind::Endpoint);
        for (position, entry) in endpoints.take_while(|_| !self.effects.operations.is_empty()) {
            for (name, is_usual) in [self.handler_names(entry), path_names(entry)].concat() {
                named.entry(name).or_default().push((position, is_usual));
            }
        }
        let endpoint = |name: &str, app: &str| {
            let all = named.get(name)?;
            let &(best, rank) = all.iter().max_by_key(|(_, is_usual)| *is_usual)?;
            let is_only = all.iter().all(|(entry, is_usual)| *entry == best || *is_usual != rank);
            if is_only && entries[best].found.app != app { Some(best) } else { None }
        };
        let mut clients: IndexMap<(&str, &str), IndexMap<&str, Vec<Site>>> = IndexMap::new();
        for Operation { site, client, name } in &self.effects.operations {
            let app = self.project.app(self.file(site.frame)).folder;
            clients.entry((app, client)).or_default().entry(name).or_default().push(*site);
        }
        let (mut by_app, mut calls) = (IndexMap::<&str, Vec<_>>::new(), Vec::new());
        for ((app, _), names) in &clients {
            let fitting =
                names.iter().filter_map(|(name, sites)| Some((sites, endpoint(name, app)?)));
            let fitting: Vec<(&Vec<Site>, usize)> = fitting.collect();
            if fitting.len() * 2 > names.len() {
                by_app.entry(app).or_default().extend(fitting);
            }
        }
        for fitting in by_app.values().filter(|it| it.len() >= LEAST_OPERATIONS) {
            for (sites, entry) in fitting {
                calls.extend(sites.iter().map(|site| (*site, *entry)));
            }
        }
        calls
    }
}
