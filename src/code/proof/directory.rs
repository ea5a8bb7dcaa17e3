//! Which tests a result may be of, going by its file, its suites and its name.

use foldhash::HashMap;
use itertools::Itertools;

use super::inventory::{BlockId, Inventory, STACKS};
use super::junit::Case;
use super::names::{Names, Scope, squashed};
use super::stack::Address;
use crate::code::paths::HOLE;
use crate::model::words::ProofState;

/// A test's suites and name after one of its file's addresses, and after nothing.
const ADDRESSED: Scope = usize::MAX;
const BARE: Scope = usize::MAX - 1;

/// The class that Node's runner gives every result.
const NODE_CLASS: &str = "test";
/// Subtests that are nested more deeply than this don't reach their test.
const MOST_SUBTESTS: usize = 10;
/// No checkout lies deeper than this.
const MOST_FOLDERS: usize = 100;
/// The suites of a result are looked for among this many of its name's first parts.
const MOST_PARTS: usize = 100;

/// A test's suites and name within its file.
fn in_file(file: usize) -> Scope {
    2 * file
}

/// A test's name alone within its file.
fn alone_in_file(file: usize) -> Scope {
    2 * file + 1
}

/// What a result is of. A suite or a whole file has one only when it fails as a whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Subject {
    pub file: usize,
    pub block: Option<usize>,
}

impl Subject {
    pub fn id(self) -> Option<BlockId> {
        Some(BlockId { file: self.file, block: self.block? })
    }

    pub fn test(self, inventory: &Inventory) -> Option<BlockId> {
        self.id().filter(|id| inventory.block(*id).is_test)
    }

    /// Itself, the suites around it from the inside, and then its file.
    pub fn outwards(self, inventory: &Inventory) -> impl Iterator<Item = Self> {
        let around = |it: &Self| Some(Self { block: inventory.block(it.id()?).parent, ..*it });
        std::iter::successors(Some(self), around)
    }

    pub fn tests(self, inventory: &Inventory) -> Vec<BlockId> {
        match self.id() {
            Some(id) => inventory.tests_under(id).collect(),
            None => inventory.tests_of(self.file).collect(),
        }
    }
}

impl From<BlockId> for Subject {
    fn from(id: BlockId) -> Self {
        Self { file: id.file, block: Some(id.block) }
    }
}

/// The subjects that fit a result equally well, in order.
#[derive(Default)]
pub(super) struct Candidates {
    pub subjects: Vec<Subject>,
    /// Whether the name has parts that only a run tells.
    pub is_template: bool,
}

pub(super) struct Directory<'a> {
    inventory: &'a Inventory,
    names: Names<Subject>,
    /// The files by each end of their paths.
    by_ending: HashMap<&'a str, Vec<usize>>,
    /// The files by their paths from the repository's root, and from their apps.
    by_path: HashMap<&'a str, Vec<usize>>,
    /// The positions of the stacks that have any file.
    stacks: Vec<usize>,
}

/// A path, and what is left of it without each of its leading folders.
pub(crate) fn endings(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

impl<'a> Directory<'a> {
    pub fn new(inventory: &'a Inventory) -> Self {
        let (mut by_ending, mut by_path) = <(HashMap<_, Vec<_>>, HashMap<_, Vec<_>>)>::default();
        for (at, file) in inventory.files.iter().enumerate() {
            endings(&file.path).for_each(|it| by_ending.entry(it).or_default().push(at));
            for path in [&file.path[..], &file.path[file.app.len()..]].into_iter().dedup() {
                by_path.entry(path).or_default().push(at);
            }
        }
        let names = Names::new((0..inventory.files.len()).flat_map(|it| entries(inventory, it)));
        let stacks = inventory.files.iter().map(|it| it.facts.stack).unique().collect();
        Self { inventory, names, by_ending, by_path, stacks }
    }

    /// Results with the same key have the same candidates. Where the name holds the suites, as Jest's
    /// does, the `testsuite` adds nothing.
    pub fn key<'c>(&self, case: &'c Case) -> (Option<&'c String>, [&'c str; 3]) {
        let is_spare = case.classname == case.name && !self.is_path(&case.suite.name);
        let suite = if is_spare { "" } else { &case.suite.full_name };
        (case.file.as_ref().or(case.suite.file.as_ref()), [suite, &case.classname, &case.name])
    }

    pub fn candidates(&self, case: &Case) -> Candidates {
        let own = self.by_name(case);
        if case.classname != NODE_CLASS {
            return own;
        }
        // Node's runner lists a file that can't be loaded under its path, outside any suite.
        if case.suite.around.is_none()
            && case.state == ProofState::Failed
            && own.subjects.is_empty()
        {
            let files = self.files_at(&case.name).iter();
            let subjects = files.map(|&file| Subject { file, block: None }).collect();
            return Candidates { subjects, is_template: false };
        }
        // A test outside any suite may merely have the name of another's subtest.
        let is_nested =
            |it: &Subject| it.id().is_some_and(|id| self.inventory.block(id).parent.is_some());
        if own.subjects.iter().any(is_nested) { own } else { self.parent_test(case).unwrap_or(own) }
    }

    /// Node's runner lists a test that has subtests as their suite.
    fn parent_test(&self, case: &Case) -> Option<Candidates> {
        let suites = std::iter::successors(Some(&case.suite), |it| it.around.as_ref());
        suites.take(MOST_SUBTESTS).find_map(|suite| {
            let found = self.by_name(&Case {
                suite: suite.around.clone()?,
                classname: case.classname.clone(),
                name: suite.name.clone(),
                file: case.file.clone(),
                // Only a failure may be of a suite, and a test is wanted.
                state: ProofState::Passed,
                line: case.line,
            });
            if found.subjects.is_empty() { None } else { Some(found) }
        })
    }

    /// A name as it stands comes before one without a runner's additions, and both before a template.
    fn by_name(&self, case: &Case) -> Candidates {
        let files = self.files(case);
        let is_set_up =
            |at: &usize| STACKS[*at].set_up.as_ref().is_some_and(|it| it.is_match(&case.name));
        // A file that fails as a whole is listed under its own path.
        let is_whole = self.stacks.iter().any(is_set_up)
            || (case.name == case.classname && self.is_path(&case.name));
        let name = if is_whole { "" } else { &case.name };
        let additions =
            self.stacks.iter().flat_map(|&at| STACKS[at].additions.iter().map(move |it| (at, it)));
        let shorter = additions.filter_map(|(stack, it)| {
            let shorter = it.regex()?.replace(name, "");
            if shorter.len() < name.len() { Some((Some(stack), shorter)) } else { None }
        });
        let spellings = [(None, name.into())].into_iter().chain(shorter);
        for is_template in [false, true] {
            for (stack, name) in spellings.clone() {
                let may_be_suite = stack.is_none() && case.state == ProofState::Failed;
                for question in questions(case, &name, files) {
                    let mut subjects: Vec<Subject> = Vec::new();
                    for scope in question.scopes {
                        if is_template {
                            subjects.extend(self.names.by_template(scope, &question.name));
                        } else {
                            subjects.extend(self.names.exactly(scope, &question.name));
                        }
                    }
                    subjects.retain(|it| {
                        stack.is_none_or(|stack| self.inventory.files[it.file].facts.stack == stack)
                            && files.is_none_or(|files| {
                                files.is_empty() || files.binary_search(&it.file).is_ok()
                            })
                            && (may_be_suite || it.test(self.inventory).is_some())
                    });
                    if !subjects.is_empty() {
                        return Candidates {
                            subjects: self.likeliest(subjects, case),
                            is_template,
                        };
                    }
                }
            }
        }
        Candidates::default()
    }

    /// The innermost suites that a result's name starts with, or else its file. That is where it
    /// ran, wherever its test is written.
    pub fn suites(&self, case: &Case) -> Vec<Subject> {
        let mut whole = Vec::new();
        for Question { scopes, name } in questions(case, &case.name, self.files(case)) {
            let ends = name.match_indices([' ', '.', '/', ':', '$', '\\']).take(MOST_PARTS);
            let mut starts = ends.map(|(end, _)| &name[..end]).collect_vec().into_iter().rev();
            match starts.find_map(|start| self.suites_named(&scopes, start)) {
                Some(found) if found.iter().any(|it| it.block.is_some()) => return found,
                Some(found) if whole.is_empty() => whole = found,
                _ => {}
            }
        }
        whole
    }

    fn suites_named(&self, scopes: &[Scope], name: &str) -> Option<Vec<Subject>> {
        let is_suite = |it: &Subject| it.test(self.inventory).is_none();
        let plain = scopes.iter().flat_map(|it| self.names.exactly(*it, name)).copied();
        let mut suites = plain.filter(is_suite).unique().collect_vec();
        if suites.is_empty() {
            let computed = scopes.iter().flat_map(|it| self.names.by_template(*it, name));
            suites.extend(computed.filter(is_suite).unique());
        }
        if suites.is_empty() { None } else { Some(suites) }
    }

    fn likeliest(&self, mut subjects: Vec<Subject>, case: &Case) -> Vec<Subject> {
        subjects.sort_unstable();
        subjects.dedup();
        let inventory = self.inventory;
        prefer(&mut subjects, |it| it.test(inventory).is_some());
        // Only punctuation may tell two names apart, as in `takes 1` and `takes -1`.
        prefer(&mut subjects, |it| {
            let before = it.id().and_then(|id| case.name.strip_suffix(&inventory.block(id).name));
            before.is_some_and(|it| it.is_empty() || it.ends_with([' ', '/', ':']))
        });
        // A Swift class comes after its module, which is named as its folder is.
        let module = squashed(case.classname.split('.').next().unwrap_or_default());
        prefer(&mut subjects, |it| {
            inventory.files[it.file].path.split('/').any(|it| squashed(it) == module)
        });
        subjects
    }

    fn is_path(&self, text: &str) -> bool {
        let Some((_, extension)) = text.rsplit_once('.') else { return false };
        let is_source =
            STACKS.iter().any(|stack| stack.extensions.iter().any(|it| it == extension));
        is_source && (!text.contains(' ') || self.by_ending.contains_key(text))
    }

    /// `None` if the result names no file.
    pub fn files(&self, case: &Case) -> Option<&[usize]> {
        let named = [&case.classname, &case.suite.name].into_iter().find(|it| self.is_path(it));
        Some(self.files_at(case.file.as_ref().or(case.suite.file.as_ref()).or(named)?))
    }

    /// A relative path starts somewhere in the repository, and an absolute one is of another machine,
    /// on which the repository or only the app was checked out.
    fn files_at(&self, path: &str) -> &[usize] {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        let files = if path.starts_with(['/', '.']) || path.contains(":/") {
            endings(path).take(MOST_FOLDERS).find_map(|it| self.by_path.get(it))
        } else {
            None
        };
        files.or(self.by_ending.get(path.trim_start_matches("../"))).map_or(&[], Vec::as_slice)
    }
}

/// Keeps only those that pass a test, unless none does.
pub(super) fn prefer(subjects: &mut Vec<Subject>, is_likely: impl Fn(&Subject) -> bool) {
    if subjects.len() > 1 && subjects.iter().any(&is_likely) {
        subjects.retain(is_likely);
    }
}

struct Question {
    scopes: Vec<Scope>,
    name: String,
}

/// The ways to read a result, surest first. Runners differ in where they put a test's suites.
fn questions(case: &Case, name: &str, files: Option<&[usize]>) -> Vec<Question> {
    let class = if case.classname.is_empty() { &case.suite.name } else { &case.classname };
    let ask = |scopes: &[Scope], before: &str| Question {
        scopes: scopes.to_vec(),
        name: format!("{before} {name}"),
    };
    let mut questions = vec![ask(&[ADDRESSED], &case.classname), ask(&[ADDRESSED], class)];
    if let Some(files) = files {
        let [whole, alone] =
            [in_file, alone_in_file].map(|scope| files.iter().map(|it| scope(*it)).collect_vec());
        // Jest names a whole file's `testsuite` after the first suite in it.
        let suites = if case.is_bare() { "" } else { &case.suite.full_name };
        let before = [class.as_str(), suites, ""];
        questions
            .extend(before.map(|before| ask(&whole, before)).into_iter().chain([ask(&alone, "")]));
    } else if case.is_bare() {
        questions.push(ask(&[BARE], ""));
    } else {
        let without_module = class.split_once('.').map_or("", |(_, rest)| rest);
        let before = [class, &case.suite.full_name, without_module, ""];
        questions.extend(before.map(|before| ask(&[BARE], before)));
    }
    questions
}

/// Every name under which a file, its suites and its tests may be listed.
fn entries(inventory: &Inventory, at: usize) -> Vec<(Scope, String, Subject)> {
    let (file, mut entries) = (&inventory.files[at], Vec::new());
    let is_bare = matches!(file.stack().address, Address::Nothing | Address::Package);
    let mut add = |name: String, block: Option<usize>| {
        let subject = Subject { file: at, block };
        // Every class of a package has the same address, so that says nothing of a file.
        if block.is_some() || !is_bare {
            entries.extend(
                file.addresses.iter().map(|it| (ADDRESSED, format!("{it} {name}"), subject)),
            );
        }
        // Without its file, a name that is all holes would fit any result.
        let has_word = name.split(' ').any(|it| !it.is_empty() && !it.contains(HOLE));
        if is_bare && has_word {
            entries.push((BARE, name.clone(), subject));
        }
        entries.push((in_file(at), name, subject));
    };
    add(String::new(), None);
    for block in 0..file.facts.blocks.len() {
        let chain = inventory.chain(BlockId { file: at, block });
        let Some((own, suites)) = chain.split_last() else { continue };
        let declared = suites.iter().filter_map(|it| it.reported.first()).join(" ");
        let displayed = suites.iter().filter_map(|it| it.reported.last()).join(" ");
        for suites in [declared, displayed].iter().dedup().chain(&file.stack().catch_all) {
            own.reported.iter().for_each(|name| add(format!("{suites} {name}"), Some(block)));
        }
    }
    for id in inventory.tests_of(at) {
        let names = inventory.block(id).reported.iter().filter(|it| !it.contains(HOLE));
        entries.extend(names.map(|it| {
            (alone_in_file(at), it.clone(), Subject { file: at, block: Some(id.block) })
        }));
    }
    entries
}
