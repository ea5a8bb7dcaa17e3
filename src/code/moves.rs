//! Where the files went that a link no longer finds.
//!
//! Git pairs any two files that are half alike, as two pages of one app often are. So a move is
//! *certain* only if the new file has what the old one had.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::files::tidied;
use super::{Files, Workspace, matches};
use crate::model::code_link::{CodeRule, path_fault};
use crate::model::pattern::glob_fault;

/// Each question about the history runs git twice.
const MOST_QUESTIONS: usize = 100;
const MOST_STEPS: usize = 10;

/// The files that one change took away, each with the file that git pairs it with, if any.
pub(crate) type Departures = BTreeMap<String, Option<Move>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub to: String,
    pub is_certain: bool,
}

pub(super) struct Moves<'a> {
    workspace: &'a dyn Workspace,
    files: &'a Files,
    known: Vec<Departures>,
    asked: HashSet<Option<String>>,
}

impl<'a> Moves<'a> {
    pub fn new(workspace: &'a dyn Workspace, files: &'a Files, known: Option<&Departures>) -> Self {
        Self {
            workspace,
            files,
            known: known.into_iter().cloned().collect(),
            asked: HashSet::default(),
        }
    }

    /// The entry that covers today what this one used to, through any number of moves.
    pub fn destination(&mut self, entry: &str) -> Option<Move> {
        if path_fault(entry).is_some() {
            return None;
        }
        let mut whole = Move { to: tidied(entry), is_certain: true };
        for _ in 0..MOST_STEPS {
            let step = self.step(&whole.to)?;
            whole = Move { to: step.to, is_certain: whole.is_certain && step.is_certain };
            if !self.files.covered(&whole.to).is_empty() {
                return Some(whole);
            }
        }
        None
    }

    /// The rule with its paths where their files went, if any of them moved.
    pub fn followed(&mut self, rule: &CodeRule) -> Option<CodeRule> {
        let mut followed = rule.clone();
        for entry in &mut followed.paths {
            if self.files.covered(entry).is_empty()
                && let Some(Move { to, .. }) = self.destination(entry)
                && glob_fault(&to).is_none()
            {
                *entry = to;
            }
        }
        if followed.paths == rule.paths { None } else { Some(followed) }
    }

    /// One change often explains many entries, so git is asked only when what it said so far doesn't.
    fn step(&mut self, entry: &str) -> Option<Move> {
        let best = |known: &[Departures]| {
            known.iter().filter_map(|it| follow(entry, it)).min_by_key(|it| !it.is_certain)
        };
        self.ask(None);
        if !best(&self.known).is_some_and(|it| it.is_certain) {
            self.ask(Some(fixed_part(entry)));
        }
        best(&self.known)
    }

    fn ask(&mut self, path: Option<&str>) {
        if self.asked.len() < MOST_QUESTIONS
            && path != Some("")
            && self.asked.insert(path.map(str::to_owned))
        {
            self.known.push(self.workspace.departures(path));
        }
    }
}

/// The folders of a glob before its first star, and the whole of any other entry.
fn fixed_part(entry: &str) -> &str {
    match entry.find('*') {
        Some(star) => &entry[..entry[..star].rfind('/').unwrap_or(0)],
        None => entry,
    }
}

/// A file goes where it was moved to. A folder goes where most of its moved files went, which is
/// certain if most of all the files that left it are certain to be there.
pub(super) fn follow(entry: &str, departures: &Departures) -> Option<Move> {
    if let Some(file) = departures.get(entry) {
        return file.clone();
    }
    let folder = fixed_part(entry);
    let prefix = format!("{folder}/");
    let (mut votes, mut departed, mut moved) = (BTreeMap::<&str, Vec<&Move>>::new(), 0, 0);
    for (from, file) in
        departures.range(prefix.clone()..).take_while(|it| it.0.starts_with(&prefix))
    {
        departed += 1;
        let Some(file) = file else { continue };
        moved += 1;
        if let Some(destination) = file.to.strip_suffix(&from[folder.len()..]) {
            votes.entry(destination).or_default().push(file);
        }
    }
    let (destination, files) = votes.into_iter().find(|(_, files)| files.len() * 2 > moved)?;
    let is_certain = files.iter().filter(|file| file.is_certain).count() * 2 > departed;
    Some(Move { to: format!("{destination}{}", &entry[folder.len()..]), is_certain })
}

/// Whether a file has every line of an older one but the imports, which a move rewrites.
pub(crate) fn keeps_lines(old: &[u8], new: &[u8]) -> bool {
    let [Some(old), Some(new)] = [old, new].map(matches::text) else { return old == new };
    let [old, new] = [&old, &new].map(|text| String::from_utf8_lossy(text));
    let kept: HashSet<&str> = new.lines().map(str::trim).collect();
    let mut own =
        old.lines().map(str::trim).filter(|it| !it.is_empty() && !is_import(it)).peekable();
    own.peek().is_some() && own.all(|line| kept.contains(line))
}

fn is_import(line: &str) -> bool {
    const KEYWORDS: [&str; 10] = [
        "import",
        "use",
        "using",
        "package",
        "namespace",
        "require",
        "require_relative",
        "#include",
        "#import",
        "@import",
    ];
    let first = line.split(' ').next().unwrap_or_default();
    KEYWORDS.contains(&first)
        || (first == "from" && line.contains(" import "))
        || (["}", "export"].contains(&first)
            && (line.contains(" from '") || line.contains(" from \"")))
        || line.contains("= require(")
}
