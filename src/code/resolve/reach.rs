//! The functions that each screen and endpoint runs, and the gaps in what was read of them.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;

use super::imports;
use super::machine::Machine;
use super::project::{FileId, Project};
use super::requests::Traffic;
use super::routes::Entry;
use super::value::{FrameId, Site};
use super::wires::Wiring;
use crate::code::extract::Fault;
use crate::code::extract::selection::{self, Format};
use crate::code::paths::{self, HOLE, Target};
use crate::code::program::{Language, Scope, ScopeId, Word};
use crate::code::reach::{Function, Gap, ItemReach, Reach};
use crate::code::reading::{Found, Hop, Kind};

/// These keep the work for one item bounded, however tangled the code is.
const MOST_FRAMES: usize = 10_000;
const MOST_GAPS: usize = 100;

/// Code that has a name and lines of its own.
#[derive(PartialEq, Eq, Hash)]
enum Routine {
    Function(ScopeId),
    /// By its position in its file.
    Query(usize),
}

/// The reach of the entries, until it is known which of them become items.
pub(super) struct Reaches {
    reach: Reach,
    /// By kind, app and name.
    entries: HashMap<(Kind, String, String), ItemReach>,
}

impl Reaches {
    pub fn new(machine: &Machine, wiring: &Wiring, entries: &[Entry], traffic: &Traffic) -> Self {
        let project = machine.project;
        let (mut calls, unread) = (open_requests(machine, traffic), UnreadFiles::new(project));
        for site in &machine.effects.unknown_queries {
            let Hop { path, line, .. } = machine.hop(machine.origin(*site));
            calls.entry(site.frame).or_default().push(Gap::Query { path, line });
        }
        let (mut routines, mut gaps) = (IndexSet::<(FileId, Routine)>::new(), IndexSet::new());
        let (mut visitors, mut by_name) =
            (vec![usize::MAX; machine.states.len()], HashMap::default());
        for (position, entry) in entries.iter().enumerate() {
            let (mut functions, mut files, mut own_gaps) =
                (Vec::new(), IndexSet::new(), IndexSet::new());
            files.extend(entry.found.places.iter().filter_map(|it| project.find(&it.path)));
            let mut pending = VecDeque::from(entry.frames.clone());
            pending.iter().for_each(|it| visitors[it.0 as usize] = position);
            for _ in 0..MOST_FRAMES {
                let Some(frame) = pending.pop_front() else { break };
                let own = machine.frame(frame);
                files.insert(own.file);
                // The lines of the function around a callback include the callback's.
                let is_listed = |it: FrameId| !machine.scope(it).is_type();
                let is_inside = |it: FrameId| visitors[it.0 as usize] == position && is_listed(it);
                if is_listed(frame)
                    && !own.outer.is_some_and(is_inside)
                    && !is_own(machine, frame, entry)
                {
                    functions.push(
                        routines.insert_full((own.file, Routine::Function(own.scope))).0 as u32,
                    );
                }
                for &(_, (file, query)) in
                    machine.effects.run_queries.get(&frame).into_iter().flatten()
                {
                    functions.push(routines.insert_full((file, Routine::Query(query))).0 as u32);
                }
                own_gaps.extend(calls.get(&frame).into_iter().flatten());
                for &(used, expr) in &machine.states[frame.0 as usize].uses {
                    if visitors[used.0 as usize] != position
                        && wiring.leads_on(entry, Site { frame, expr }, used)
                    {
                        visitors[used.0 as usize] = position;
                        pending.push_back(used);
                    }
                }
            }
            functions.sort_unstable();
            functions.dedup();
            let own_gaps = own_gaps.into_iter().cloned().chain(unread.near(&files));
            // Calls that were too many to follow may be anywhere.
            let own_gaps =
                own_gaps.chain(machine.is_exhausted().then(|| Gap::File(".".to_owned())));
            let reach = ItemReach {
                symbol: entry.frames.first().map(|it| symbol(machine, *it)).unwrap_or_default(),
                functions,
                gaps: own_gaps.take(MOST_GAPS).map(|it| gaps.insert_full(it).0 as u32).collect(),
            };
            by_name.insert(key(&entry.found), reach);
        }
        let mut files = IndexSet::new();
        let function = |(file, routine): (FileId, Routine)| {
            let (name, first_line, last_line) = match (routine, project.program(file)) {
                (Routine::Function(id), Some(program)) => {
                    let Scope { first_line, last_line, .. } = *program.scope(id);
                    (program.symbol(id), first_line, last_line)
                }
                (Routine::Function(_), None) => return Function::default(),
                (Routine::Query(position), _) => {
                    let query = &project.named_queries(file)[position];
                    (query.name.clone(), query.first_line, query.last_line)
                }
            };
            Function { name, file: files.insert_full(file).0 as u32, first_line, last_line }
        };
        let functions = routines.into_iter().map(function).collect();
        let paths = files.into_iter().map(|it| project.path(it).to_owned()).collect();
        let reach = Reach { paths, functions, gaps: gaps.into_iter().collect(), items: Vec::new() };
        Self { reach, entries: by_name }
    }

    pub fn of(mut self, items: &[Found]) -> Reach {
        let own = items.iter().map(|it| self.entries.remove(&key(it)).unwrap_or_default());
        Reach { items: own.collect(), ..self.reach }
    }
}

fn key(found: &Found) -> (Kind, String, String) {
    (found.kind, found.app.clone(), found.name.clone())
}

/// Whether a frame's function lies in the lines of the entry itself.
fn is_own(machine: &Machine, frame: FrameId, entry: &Entry) -> bool {
    let (scope, path) = (machine.scope(frame), machine.project.path(machine.file(frame)));
    let mut places = entry.found.places.iter().filter(|it| it.path == path);
    places.any(|it| it.first_line <= scope.first_line && scope.last_line <= it.last_line)
}

fn symbol(machine: &Machine, frame: FrameId) -> String {
    if machine.scope(frame).name == Word::default() {
        return String::new();
    }
    machine.program(frame).symbol(machine.frame(frame).scope)
}

/// By frame, the requests that may go to the product's own API, and are neither served nor unserved.
fn open_requests(machine: &Machine, traffic: &Traffic) -> HashMap<FrameId, Vec<Gap>> {
    let served = traffic.served.iter().map(|it| it.0);
    let settled: HashSet<Site> = served.chain(traffic.unserved.iter().map(|it| it.0)).collect();
    let mut gaps: HashMap<FrameId, Vec<Gap>> = HashMap::default();
    let requests = machine.effects.requests.iter();
    for request in requests.filter(|it| !it.is_guess && !settled.contains(&it.site)) {
        let hop = machine.hop(machine.origin(request.site));
        for url in &request.urls {
            let segments = match paths::target(url) {
                Target::OtherHost => continue,
                Target::Unknown => Vec::new(),
                Target::Own { segments, .. } => segments,
            };
            let known = segments.into_iter().filter(|it| !it.contains(HOLE));
            gaps.entry(request.site.frame).or_default().push(Gap::Request {
                path: hop.path.clone(),
                line: hop.line,
                methods: request.methods.iter().map(|it| it.to_string()).collect(),
                segments: known.map(str::to_owned).collect(),
            });
        }
    }
    gaps
}

/// The files that were not read whole, by the code that may use them. A script is used only through
/// an import. In the other languages, and for a manifest, any file of the app may use it.
struct UnreadFiles<'a> {
    project: &'a Project<'a>,
    by_importer: HashMap<FileId, IndexSet<FileId>>,
    /// By app and language, which is `None` for a manifest.
    by_app: HashMap<(usize, Option<Language>), Vec<FileId>>,
}

impl<'a> UnreadFiles<'a> {
    fn new(project: &'a Project<'a>) -> Self {
        let (mut by_app, mut scripts) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        for (file, source) in project.files.iter().enumerate() {
            let Some(fault) = source.facts.fault else { continue };
            let language = match selection::format(source.path) {
                Some(Format::Code(Language::TypeScript) | Format::Component) => {
                    scripts.push(file);
                    continue;
                }
                Some(Format::Code(language)) if fault != Fault::TooLarge => Some(language),
                Some(Format::Manifest | Format::Aliases) => None,
                _ => continue,
            };
            by_app.entry((project.app_of(file), language)).or_default().push(file);
        }
        Self { project, by_importer: importers(project, &scripts), by_app }
    }

    /// Those that these files may use.
    fn near(&self, files: &IndexSet<FileId>) -> impl Iterator<Item = Gap> {
        let project = self.project;
        let imported = files.iter().filter_map(|it| self.by_importer.get(it)).flatten();
        let languages = |&file: &FileId| {
            [None, project.program(file).map(|it| it.language)].map(|it| (project.app_of(file), it))
        };
        let apps: IndexSet<_> = files.iter().flat_map(languages).collect();
        let beside = apps.iter().filter_map(|it| self.by_app.get(it)).flatten().take(MOST_GAPS);
        let all: IndexSet<FileId> = imported.chain(beside).copied().collect();
        all.into_iter().map(|it| Gap::File(project.path(it).to_owned()))
    }
}

/// By file, those of these scripts that it is, that it imports, or that it imports through files
/// without functions, such as barrels.
fn importers(project: &Project, scripts: &[FileId]) -> HashMap<FileId, IndexSet<FileId>> {
    let mut users: HashMap<FileId, Vec<FileId>> = HashMap::default();
    let empty = scripts.iter().copied().filter(|it| project.program(*it).is_none());
    let by_name = empty.into_group_map_by(|it| module_name(project.path(*it)));
    let programs = project.programs().filter(|it| it.1.language == Language::TypeScript);
    for (file, program) in programs.take_while(|_| !scripts.is_empty()) {
        for specifier in program.imports() {
            let targets = match project.import(file, specifier, &|_| false) {
                Some(imports::Target::File(to)) => &[to][..],
                // No import resolves to a file of which nothing was read, so its name has to do.
                _ => by_name.get(module_name(specifier)).map_or(&[][..], Vec::as_slice),
            };
            targets.iter().for_each(|to| users.entry(*to).or_default().push(file));
        }
    }
    let mut by_importer: HashMap<FileId, IndexSet<FileId>> = HashMap::default();
    for &script in scripts {
        let mut pending = vec![script];
        while let Some(file) = pending.pop() {
            let own = by_importer.entry(file).or_default();
            let passes_on =
                file == script || project.program(file).is_some_and(|it| it.scopes.len() == 1);
            if own.len() < MOST_GAPS && own.insert(script) && passes_on {
                pending.extend(users.get(&file).into_iter().flatten());
            }
        }
    }
    by_importer
}

/// What an import calls a file: its name without the ending, or its folder's for an index.
fn module_name(path: &str) -> &str {
    let mut names = path.rsplit('/').map(|it| it.split('.').next().unwrap_or(it));
    names.find(|it| *it != "index").unwrap_or_default()
}
