//! What the results say of each test. Its parameters, its retries and its jobs fold into one state
//! for each platform.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;

use super::directory::{Candidates, Directory, Subject, prefer};
use super::inventory::{BlockId, Inventory};
use super::jobs::Job;
use super::junit::{self, Case, ResultsFile};
use super::loose::{Loose, Origin};
use super::tags;
use crate::code::Workspace;
use crate::error::{Result, quoted};
use crate::model::Platform;
use crate::model::words::ProofState;

#[derive(Default)]
pub(super) struct Outcomes {
    pub states: HashMap<(BlockId, Platform), ProofState>,
    /// The tests that an ambiguous failure may be of.
    pub doubted: HashSet<(BlockId, Platform)>,
    /// The test files that the caller says were run on a platform.
    pub stated: HashSet<(usize, Platform)>,
    pub loose: Vec<Loose>,
    pub ambiguous: Vec<Ambiguous>,
    pub warnings: Vec<String>,
}

/// Results that may be of any of several tests, and count for none.
pub(super) struct Ambiguous {
    pub results_file: String,
    pub name: String,
    pub tests: Vec<BlockId>,
}

/// The results of one file that are named alike.
struct Namesakes<'a> {
    candidates: Candidates,
    cases: Vec<&'a Case>,
}

impl Outcomes {
    pub fn read(
        workspace: &dyn Workspace,
        results: &[String],
        inventory: &Inventory,
    ) -> Result<Self> {
        let (directory, mut outcomes) = (Directory::new(inventory), Self::default());
        for given in results.iter().unique() {
            let (mut total, mut unmatched, mut failures) = (0, 0, Vec::new());
            let loose_before = outcomes.loose.len();
            let (stated, given) = Platform::before_path(given);
            workspace.each_results_file(given, &mut |file| {
                let cases = junit::cases(&file)?;
                let left =
                    outcomes.add(&file, &Job::new(stated, &file), &cases, &directory, inventory);
                (total, unmatched) = (total + cases.len(), unmatched + left.len());
                let failed = left.into_iter().filter(|it| it.state == ProofState::Failed);
                failures.extend(failed.map(|it| quoted(it.label())));
                Ok(())
            })?;
            if total == 0 {
                outcomes.warnings.push(format!("{given} has no results, so it proves nothing."));
            } else if unmatched == total && outcomes.loose.len() == loose_before {
                outcomes.warnings.push(format!(
                    "No result in {given} is of a test that was found in the code, so it proves nothing. Check that it comes from this commit."
                ));
            } else if let Some(first) = failures.first() {
                outcomes.warnings.push(format!(
                    "Some failures in {given} are of no test that was found in the code ({}), such as {first}.",
                    failures.len()
                ));
            }
        }
        Ok(outcomes)
    }

    /// Gives the cases that are of no known test.
    fn add<'a>(
        &mut self,
        file: &ResultsFile,
        job: &Job,
        cases: &'a [Case],
        directory: &Directory,
        inventory: &Inventory,
    ) -> Vec<&'a Case> {
        let mut by_name: IndexMap<_, Namesakes, foldhash::fast::RandomState> = IndexMap::default();
        for case in cases {
            let group = by_name.entry(directory.key(case)).or_insert_with(|| Namesakes {
                candidates: Candidates::default(),
                cases: Vec::new(),
            });
            group.cases.push(case);
        }
        let mut groups: Vec<Namesakes> = by_name.into_values().collect();
        for group in &mut groups {
            let failed = group.cases.iter().find(|it| it.state == ProofState::Failed);
            group.candidates = directory.candidates(failed.unwrap_or(&group.cases[0]));
        }
        let company = Company::of(&groups, inventory);

        let app = |it: &Subject| inventory.files[it.file].app.as_str();
        let origin = |of: Option<usize>, test: Option<BlockId>| Origin {
            results_file: file.name,
            job,
            file: of,
            test,
        };
        let (mut run, mut unmatched) = (Run::default(), Vec::new());
        let mut unsettled: IndexMap<Vec<Subject>, Vec<&Case>> = IndexMap::new();
        for Namesakes { candidates: Candidates { mut subjects, is_template }, cases } in groups {
            if subjects.is_empty() {
                let near = match directory.files(cases[0]) {
                    Some([only]) => Some(*only),
                    _ => company.file_of(cases[0]),
                };
                self.add_loose(&cases, &origin(near, None), directory, inventory);
                unmatched.extend(cases);
                continue;
            }
            prefer(&mut subjects, |it| {
                !app(it).is_empty() && file.path.is_some_and(|path| path.starts_with(app(it)))
            });
            // Two results of one name and no file may well be of two apps.
            if cases.len() == 1 || !cases[0].is_bare() {
                prefer(&mut subjects, |it| company.app == Some(app(it)));
            }
            let (mut open, per_suite) =
                (Vec::new(), cases.iter().map(|it| it.suite.number).counts());
            let mut settled: IndexMap<Subject, Vec<&Case>> = IndexMap::new();
            for case in &cases {
                // A suite with two of that name holds more than one file.
                let is_alone = per_suite[&case.suite.number] == 1;
                let near = if is_alone { company.in_file_of(case, &subjects) } else { None };
                match near.unwrap_or(&subjects) {
                    [only] => settled.entry(*only).or_default().push(*case),
                    _ => open.push(*case),
                }
            }
            let runs = |it: &Subject| it.id().is_none_or(|id| !inventory.block(id).is_skipped);
            if !subjects.iter().all(runs) {
                open.retain(|it| it.state != ProofState::Skipped);
            }
            if !open.is_empty() {
                prefer(&mut subjects, |it| runs(it) && !settled.contains_key(it));
                unsettled.entry(subjects).or_default().extend(open);
            }
            for (subject, cases) in settled {
                let are_attempts =
                    !is_template && inventory.files[subject.file].stack().lists_attempts;
                let Some(worst) = deciding(&cases, are_attempts) else { continue };
                run.note(subject, worst.state, inventory);
                // A helper's test may be found in its own file, away from the suite that has the tag.
                if worst.state == ProofState::Failed && subject.test(inventory).is_some() {
                    self.add_loose(
                        &cases,
                        &origin(Some(subject.file), subject.id()),
                        directory,
                        inventory,
                    );
                }
            }
        }
        for (subjects, cases) in unsettled {
            if let Some(state) = shared_state(&subjects, &cases, inventory) {
                subjects.into_iter().for_each(|it| run.note(it, state, inventory));
                continue;
            }
            let tests: Vec<BlockId> = subjects.iter().flat_map(|it| it.tests(inventory)).collect();
            let failed = cases.iter().find(|it| it.state == ProofState::Failed);
            if failed.is_some() {
                for &test in &tests {
                    let platforms = job.platforms(Some(&inventory.files[test.file]));
                    self.doubted.extend(platforms.into_iter().map(|it| (test, it)));
                }
            }
            // Whichever test it is of, a failure that names an acceptance fails that.
            if subjects.iter().map(|it| &inventory.files[it.file].platforms).all_equal() {
                let origin = origin(subjects.first().map(|it| it.file), None);
                for namesakes in cases.chunk_by(|one, other| one.name == other.name) {
                    self.add_loose(namesakes, &origin, directory, inventory);
                }
            }
            let name = failed.unwrap_or(&cases[0]).label().to_owned();
            self.ambiguous.push(Ambiguous { results_file: file.name.to_owned(), name, tests });
        }
        for (test, state) in run.finish(inventory) {
            // A test that is expected to fail passes when the promise is broken.
            let is_void = state == ProofState::Passed && inventory.block(test).is_expected_to_fail;
            let state = if is_void { ProofState::Skipped } else { state };
            for platform in job.platforms(Some(&inventory.files[test.file])) {
                let known = self.states.entry((test, platform)).or_insert(state);
                *known = state.max(*known);
            }
            self.stated.extend(job.stated.map(|it| (test.file, it)));
        }
        unmatched
    }

    /// Keeps the failure among some cases of one name, if it has a tag or a known suite.
    fn add_loose(
        &mut self,
        cases: &[&Case],
        origin: &Origin,
        directory: &Directory,
        inventory: &Inventory,
    ) {
        let Some(failed) = cases.iter().find(|it| it.state == ProofState::Failed) else { return };
        let suites = directory.suites(failed);
        let file = origin.file.or(suites.first().map(|it| it.file));
        // Any other name may be only a parameter's, which several tests share.
        let is_of_one_test =
            failed.name.starts_with("test") || tags::find(&failed.name, 1).next().is_some();
        let are_attempts =
            is_of_one_test && file.is_some_and(|it| inventory.files[it].stack().lists_attempts);
        let failed = deciding(cases, are_attempts).filter(|it| it.state == ProofState::Failed);
        self.loose.extend(failed.and_then(|it| Loose::of(it, origin, suites, inventory)));
    }
}

/// The worst of some cases of one name. Of the attempts within a suite only the last counts, but
/// another suite is another run, as in a file that was merged from several.
fn deciding<'a>(cases: &[&'a Case], are_attempts: bool) -> Option<&'a Case> {
    let newest_first = cases.iter().rev().copied();
    if are_attempts {
        newest_first.unique_by(|it| it.suite.number).max_by_key(|it| it.state)
    } else {
        newest_first.max_by_key(|it| it.state)
    }
}

/// The state of all these subjects, if it doesn't matter whose each result is.
fn shared_state(
    subjects: &[Subject],
    cases: &[&Case],
    inventory: &Inventory,
) -> Option<ProofState> {
    let is_one_app = subjects.iter().map(|it| &inventory.files[it.file].app).all_equal();
    let is_package = is_one_app && subjects.iter().all(|it| it.block.is_none());
    // A run that is of one app alone may list a test twice, as for two browsers.
    let has_one_for_each = if is_one_app {
        cases.len() >= subjects.len()
    } else {
        cases.len() == subjects.len()
            && cases[0].is_bare()
            && cases.iter().map(|it| &it.name).all_equal()
    };
    let states = cases.iter().map(|it| it.state);
    if subjects.len() == 1 || is_package || (has_one_for_each && states.clone().all_equal()) {
        states.max()
    } else {
        None
    }
}

/// What one results file says.
#[derive(Default)]
struct Run {
    states: HashMap<BlockId, ProofState>,
    /// The suites and files that failed as a whole, as when one can't be loaded.
    broken: HashSet<Subject>,
}

impl Run {
    fn note(&mut self, subject: Subject, state: ProofState, inventory: &Inventory) {
        if let Some(test) = subject.test(inventory) {
            let known = self.states.entry(test).or_insert(state);
            *known = state.max(*known);
        } else if state == ProofState::Failed {
            self.broken.insert(subject);
        }
    }

    fn finish(mut self, inventory: &Inventory) -> HashMap<BlockId, ProofState> {
        // A runner lists the tests that a failure kept from running as skipped, or not at all.
        for test in self.broken.iter().flat_map(|it| it.tests(inventory)) {
            if !inventory.block(test).is_skipped
                && self.states.get(&test) != Some(&ProofState::Passed)
            {
                self.states.insert(test, ProofState::Failed);
            }
        }
        self.states
    }
}

/// Where the results that fit only one test lie. That tells apart two tests of one name where a
/// runner names no file, as Jest doesn't, or names it from the app's folder.
struct Company<'a> {
    /// By a suite's number, the one file that its results are of.
    files: HashMap<usize, Option<usize>>,
    app: Option<&'a str>,
}

impl<'a> Company<'a> {
    fn of(groups: &[Namesakes], inventory: &'a Inventory) -> Self {
        let mut files = HashMap::default();
        let mut apps = HashSet::default();
        for group in groups {
            let [only] = group.candidates.subjects[..] else { continue };
            apps.insert(inventory.files[only.file].app.as_str());
            for case in &group.cases {
                let known = files.entry(case.suite.number).or_insert(Some(only.file));
                if *known != Some(only.file) {
                    *known = None;
                }
            }
        }
        Self { files, app: apps.into_iter().exactly_one().ok() }
    }

    /// The one file that the other results of the case's suite are of.
    fn file_of(&self, case: &Case) -> Option<usize> {
        *self.files.get(&case.suite.number)?
    }

    /// Those of the subjects that lie in the file of the case's suite, if any do.
    fn in_file_of<'s>(&self, case: &Case, subjects: &'s [Subject]) -> Option<&'s [Subject]> {
        let file = self.file_of(case)?;
        let [start, end] =
            [file, file + 1].map(|file| subjects.partition_point(|it| it.file < file));
        if start < end { Some(&subjects[start..end]) } else { None }
    }
}
