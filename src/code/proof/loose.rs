//! Failures that name an acceptance, although no test in the code ties them to it. A helper may
//! have declared the test, or a class inherited it, or its name may be computed.

use std::collections::BTreeMap;

use foldhash::HashMap;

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

/// A failed case with a tag in its names.
pub(super) struct Loose {
    results_file: String,
    line: usize,
    name: String,
    tags: Vec<Tag>,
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
    pub fn of(case: &Case, origin: &Origin, inventory: &Inventory) -> Option<Self> {
        let names = [&case.name, &case.classname, &case.suite.full_name];
        // Jest names a whole file's `testsuite` after the first suite in it.
        let names = &names[..if case.is_bare() { 1 } else { names.len() }];
        let tags: Vec<Tag> =
            names.iter().flat_map(|it| tags::find(it, 1)).take(MOST_TAGS).collect();
        if tags.is_empty() {
            return None;
        }
        let file = origin.file.map(|it| &inventory.files[it]);
        let app = match origin.job.stated {
            Some(stated) => vec![stated],
            None => file.map(|it| it.platforms.clone()).unwrap_or_default(),
        };
        Some(Self {
            results_file: origin.results_file.to_owned(),
            line: case.line,
            name: shortened(case.label().trim(), MAX_NAME_CHARACTERS),
            tags,
            test: origin.test,
            app,
            job: origin.job.platforms(file),
        })
    }
}

/// By an acceptance's position, the failures that name it, each at its place in its results file.
pub(super) fn by_node(
    graph: &Graph,
    ties: &Ties,
    failures: &[Loose],
) -> HashMap<usize, Vec<ProvingTest>> {
    let (known, mut by_node) = (KnownIds::of(graph), HashMap::<_, Vec<_>>::default());
    for failure in failures {
        let mut named: BTreeMap<usize, Vec<Platform>> = BTreeMap::new();
        for tag in &failure.tags {
            if let Some(node) = known.meant(tag) {
                let own = tag.platforms.iter().filter_map(|it| Platform::parse(it));
                named.entry(node).or_default().extend(own);
            }
        }
        for (node, own) in named {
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
                    state: ProofState::Failed,
                });
            }
        }
    }
    by_node
}
