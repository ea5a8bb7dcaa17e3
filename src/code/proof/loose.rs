//! Failures of an acceptance whose tests the code doesn't tie to it. A helper may have declared the
//! test, or a class inherited it, or its name may be computed. Such a failure counts by a tag in its
//! names, and by the suite that it ran in.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::directory::{Subject, prefer};
use super::inventory::{BlockId, Inventory};
use super::jobs::Job;
use super::junit::Case;
use super::tags::{self, KnownIds, Tag};
use super::ties::{Ties, counted_for};
use crate::error::shortened;
use crate::model::results::ProvingTest;
use crate::model::words::ProofState;
use crate::model::{Graph, Platform, Word};

const MAX_NAME_CHARACTERS: usize = 300;
const MOST_TAGS: usize = 50;

/// A failed case with a tag in its names, or with a suite in the code.
pub(super) struct Loose {
    results_file: String,
    line: usize,
    name: String,
    tags: Vec<Tag>,
    /// The suites that it may have run in.
    suites: Vec<Subject>,
    /// The test that it is of, if that was found.
    test: Option<BlockId>,
    /// The platforms of its app, as far as that is known.
    app: Vec<Platform>,
    /// Those that its job speaks for.
    job: Vec<Platform>,
}

/// What is known of where a failure comes from.
pub(super) struct Origin<'a> {
    pub results_file: &'a str,
    pub job: &'a Job,
    /// The file that it is likeliest to be of.
    pub file: Option<usize>,
    pub test: Option<BlockId>,
}

impl Loose {
    /// `suites` are those that its names fit.
    pub fn of(
        case: &Case,
        origin: &Origin,
        mut suites: Vec<Subject>,
        inventory: &Inventory,
    ) -> Option<Self> {
        let names = [&case.name, &case.classname, &case.suite.full_name];
        // Jest names a whole file's `testsuite` after the first suite in it.
        let names = &names[..if case.is_bare() { 1 } else { names.len() }];
        let tags: Vec<Tag> =
            names.iter().flat_map(|it| tags::find(it, 1)).take(MOST_TAGS).collect();
        prefer(&mut suites, |it| Some(it.file) == origin.file);
        let mut around =
            origin.test.into_iter().flat_map(|it| Subject::from(it).outwards(inventory));
        // A test that ran where it is written has its suites' ties already.
        if around.any(|it| suites.contains(&it)) {
            suites.clear();
        }
        if tags.is_empty() && suites.is_empty() {
            return None;
        }
        let file = if let [only] = suites[..] { Some(only.file) } else { origin.file };
        let file = file.map(|it| &inventory.files[it]);
        let app = match origin.job.stated {
            Some(stated) => vec![stated],
            None => file.map(|it| it.platforms.clone()).unwrap_or_default(),
        };
        Some(Self {
            results_file: origin.results_file.to_owned(),
            line: case.line,
            name: shortened(case.label().trim(), MAX_NAME_CHARACTERS),
            tags,
            suites,
            test: origin.test,
            app,
            job: origin.job.platforms(file),
        })
    }

    /// By acceptance, the platforms that its tags name, and `Failed`. It is `Linked` for one that only
    /// some of its possible suites are tied to.
    fn acceptances(
        &self,
        known: &KnownIds,
        ties: &Ties,
        inventory: &Inventory,
    ) -> BTreeMap<usize, (Vec<Platform>, ProofState)> {
        let mut named: BTreeMap<usize, (Vec<Platform>, Vec<Subject>)> = BTreeMap::new();
        for tag in &self.tags {
            if let Some(node) = known.meant(tag) {
                let (platforms, suites) = named.entry(node).or_default();
                platforms.extend(tag.platforms.iter().filter_map(|it| Platform::parse(it)));
                suites.clone_from(&self.suites);
            }
        }
        for suite in &self.suites {
            let tied = suite.outwards(inventory).filter_map(|it| ties.suites.get(&it));
            for (node, own) in tied.flatten() {
                let (platforms, suites) = named.entry(*node).or_default();
                platforms.extend(own);
                if suites.len() < self.suites.len() && suites.last() != Some(suite) {
                    suites.push(*suite);
                }
            }
        }
        let with_state = |(node, (platforms, suites)): (_, (_, Vec<_>))| {
            let is_sure = suites.len() == self.suites.len();
            (node, (platforms, if is_sure { ProofState::Failed } else { ProofState::Linked }))
        };
        named.into_iter().map(with_state).collect()
    }
}

/// By an acceptance's position, its loose failures, each at its place in its results file. One that
/// may be another suite's is only `Linked`.
pub(super) fn by_node(
    graph: &Graph,
    ties: &Ties,
    inventory: &Inventory,
    failures: &[Loose],
) -> HashMap<usize, Vec<ProvingTest>> {
    let (known, mut by_node) = (KnownIds::of(graph), HashMap::<_, Vec<_>>::default());
    for failure in failures {
        for (node, (own, state)) in failure.acceptances(&known, ties, inventory) {
            let tied = failure.test.zip(ties.tests.get(&node));
            if tied.is_some_and(|(test, tied)| tied.contains_key(&test)) {
                continue;
            }
            let counted = counted_for(&graph.nodes()[node], &own, &failure.app);
            let platforms: Vec<Platform> =
                failure.job.iter().copied().filter(|it| counted.contains(it)).collect();
            if !platforms.is_empty() {
                by_node.entry(node).or_default().push(ProvingTest {
                    path: failure.results_file.clone(),
                    line: failure.line,
                    name: failure.name.clone(),
                    platforms,
                    state,
                });
            }
        }
    }
    by_node
}
