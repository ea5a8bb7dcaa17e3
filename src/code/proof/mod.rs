//! Which tests prove each acceptance, and what their results say on each platform.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `extract::test_file`, `apps` | The files, and the test frameworks in `stacks/` | An [`Inventory`] of tests |
//! | `tags`, `ties` | That and the map | Each acceptance's tests, with their platforms |
//! | `junit`, `directory`, `jobs`, `outcomes` | That and the results files | Each test's state on each platform |
//! | `loose` | The failures of no tied test | Those that name an acceptance |
//! | `unproven` | All of it, now and at a base | What fails a check |
//! | `suggestions` | The tests and the untested acceptances | Likely ties |

#[cfg(feature = "reader")]
pub(crate) mod apps;
mod directory;
pub(crate) mod inventory;
mod jobs;
pub(crate) mod junit;
mod loose;
mod names;
mod outcomes;
#[cfg(all(test, feature = "reader"))]
mod properties;
#[cfg_attr(not(feature = "reader"), allow(dead_code))]
pub(crate) mod stack;
pub(crate) mod suggestions;
pub(crate) mod tags;
mod ties;
pub(crate) mod unproven;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use self::inventory::{BlockId, Inventory, Wanted};
use self::outcomes::Outcomes;
use self::ties::{Ties, platforms_of, split_entry};
use super::{Files, Workspace, lookup};
use crate::error::{Result, quoted};
use crate::model::results::ProvingTest;
use crate::model::words::ProofState;
use crate::model::{Graph, Node, Platform, Species, Word};

const MOST_WARNINGS: usize = 20;

pub(crate) type Counts = BTreeMap<Platform, BTreeMap<ProofState, usize>>;

pub(crate) struct Proof<'a> {
    graph: &'a Graph,
    /// Whether the tests were read.
    pub is_known: bool,
    inventory: Inventory,
    ties: Ties,
    outcomes: Outcomes,
    /// By an acceptance's position, the failures that name it but are of none of its tests.
    loose: HashMap<usize, Vec<ProvingTest>>,
}

fn has_acceptances(graph: &Graph) -> bool {
    graph.nodes().iter().any(|it| it.is(Species::Acceptance))
}

fn named_files(graph: &Graph) -> HashSet<String> {
    graph.nodes().iter().flat_map(Node::test_names).map(|it| split_entry(it).0.to_owned()).collect()
}

impl<'a> Proof<'a> {
    /// `results` are paths of JUnit XML files or of their folders, each with or without a platform
    /// before it. A map that has no acceptances has no test read.
    pub fn of(graph: &'a Graph, workspace: &dyn Workspace, results: &[String]) -> Result<Self> {
        if results.is_empty() {
            // A bundle that merely lies in some folder, such as the home folder, must not have it searched.
            let has_code = || {
                workspace.is_repository()
                    || !named_files(graph).is_empty()
                    || lookup::is_linked(graph)
            };
            if cfg!(feature = "reader") && has_acceptances(graph) && has_code() {
                return Self::at(graph, workspace, None);
            }
            return Ok(Self::unknown(graph));
        }
        if !has_acceptances(graph) {
            let mut outcomes = Outcomes::read(workspace, results, &Inventory::default())?;
            outcomes.warnings =
                vec!["The map has no acceptances, so the results prove nothing.".to_owned()];
            return Ok(Self { outcomes, ..Self::unknown(graph) });
        }
        let mut inventory = workspace.tests(None, &Wanted::All(named_files(graph)))?;
        let outcomes = Outcomes::read(workspace, results, &inventory)?;
        // The caller knows better than a manifest what a test runs on.
        for &(file, platform) in &outcomes.stated {
            let guessed = &mut inventory.files[file].platforms;
            if !guessed.is_empty() && !guessed.contains(&platform) {
                guessed.push(platform);
            }
        }
        let proof = Self::new(graph, inventory);
        let loose = loose::by_node(graph, &proof.ties, &proof.inventory, &outcomes.loose);
        Ok(Self { loose, outcomes, ..proof })
    }

    /// Tests that can't be read must not keep the map from being read, unless results were given. The
    /// note says so, or is the first warning about the results.
    pub fn with_note(
        graph: &'a Graph,
        workspace: &dyn Workspace,
        results: Option<&[String]>,
    ) -> Result<(Self, Option<String>)> {
        let results = results.unwrap_or_default();
        match Self::of(graph, workspace, results) {
            Ok(proof) => {
                let first =
                    if results.is_empty() { None } else { proof.warnings().into_iter().next() };
                Ok((proof, first))
            }
            Err(error) if results.is_empty() => {
                Ok((Self::unknown(graph), Some(format!("The tests are unknown. {error}"))))
            }
            Err(error) => Err(error),
        }
    }

    /// Without results, in a commit or else in the files as they are now.
    fn at(graph: &'a Graph, workspace: &dyn Workspace, commit: Option<&str>) -> Result<Self> {
        if !has_acceptances(graph) {
            return Ok(Self::unknown(graph));
        }
        Ok(Self::new(graph, workspace.tests(commit, &Wanted::Tagged(named_files(graph)))?))
    }

    fn new(graph: &'a Graph, inventory: Inventory) -> Self {
        Self {
            is_known: true,
            ties: Ties::new(graph, &inventory),
            inventory,
            ..Self::unknown(graph)
        }
    }

    /// That of a map whose tests were not read. No node has a state.
    pub fn unknown(graph: &'a Graph) -> Self {
        let (inventory, ties, outcomes, loose) = Default::default();
        Self { graph, is_known: false, inventory, ties, outcomes, loose }
    }

    fn tied(&self, node: usize) -> impl Iterator<Item = (BlockId, &[Platform])> {
        self.ties.tests.get(&node).into_iter().flatten().map(|(id, on)| (*id, &on[..]))
    }

    fn tied_on(&self, node: usize, platform: Platform) -> impl Iterator<Item = BlockId> {
        self.tied(node).filter(move |(_, on)| on.contains(&platform)).map(|(id, _)| id)
    }

    fn loose_on(&self, node: usize, platform: Platform) -> impl Iterator<Item = &ProvingTest> {
        self.loose
            .get(&node)
            .into_iter()
            .flatten()
            .filter(move |it| it.platforms.contains(&platform))
    }

    fn state_of(&self, test: BlockId, platform: Platform) -> ProofState {
        let unrun = if self.inventory.block(test).proves_nothing() {
            ProofState::Skipped
        } else {
            ProofState::Linked
        };
        let key = (test, platform);
        match self.outcomes.states.get(&key).copied().unwrap_or(unrun) {
            ProofState::Passed if self.outcomes.doubted.contains(&key) => ProofState::Linked,
            state => state,
        }
    }

    /// One failure fails it, and one that may be its own keeps it from passing.
    fn state_on(&self, node: usize, platform: Platform) -> ProofState {
        if self.loose_on(node, platform).any(|it| it.state == ProofState::Failed) {
            return ProofState::Failed;
        }
        let tied = || self.tied_on(node, platform);
        let is_doubted = || {
            self.loose_on(node, platform).next().is_some()
                || tied().any(|it| self.outcomes.doubted.contains(&(it, platform)))
        };
        match tied().map(|it| self.state_of(it, platform)).max() {
            Some(ProofState::Passed) if is_doubted() => ProofState::Linked,
            state => state.unwrap_or(ProofState::Untested),
        }
    }

    /// The state on each platform. It is empty for another species, and where the acceptance is archived.
    pub fn states(&self, node: usize) -> BTreeMap<Platform, ProofState> {
        let acceptance = &self.graph.nodes()[node];
        if !self.is_known || !acceptance.is(Species::Acceptance) {
            return BTreeMap::new();
        }
        platforms_of(acceptance).map(|it| (it, self.state_on(node, it))).collect()
    }

    /// In the order of their files and lines, and then the loose failures. A test whose state differs
    /// by platform is listed once for each state.
    pub fn tests(&self, node: usize) -> Vec<ProvingTest> {
        let mut tests = Vec::new();
        for (id, platforms) in self.tied(node) {
            // An archived acceptance's test may count for no platform.
            let asked = if platforms.is_empty() { Platform::ALL } else { platforms };
            for state in asked.iter().map(|it| self.state_of(id, *it)).unique() {
                let alike = platforms.iter().copied().filter(|it| self.state_of(id, *it) == state);
                tests.push(ProvingTest {
                    path: self.inventory.files[id.file].path.clone(),
                    line: self.inventory.block(id).line,
                    name: self.inventory.full_name(id),
                    platforms: alike.collect(),
                    state,
                });
            }
        }
        tests.extend(self.loose.get(&node).into_iter().flatten().cloned());
        tests
    }

    /// The acceptances, but for archived ones, that have a test in these files or folders.
    pub fn tested_in(&self, paths: &[String]) -> Vec<usize> {
        // Both lists are in the order of the paths, so a file has the same position in each.
        let files = Files::new(self.inventory.files.iter().map(|it| it.path.clone()).collect());
        let wanted: HashSet<usize> =
            paths.iter().flat_map(|it| files.covered(it).to_vec()).collect();
        let is_tested = |&node: &usize| {
            !self.graph.nodes()[node].is_archived()
                && self.tied(node).any(|(id, _)| wanted.contains(&id.file))
        };
        (0..self.graph.nodes().len()).filter(is_tested).collect()
    }

    /// Whether it is an acceptance that has no test on this platform or, without one, on any.
    pub fn is_untested(&self, node: usize, platform: Option<Platform>) -> bool {
        let mut states = self.states(node);
        states.retain(|on, _| platform.is_none_or(|it| it == *on));
        !states.is_empty() && states.values().all(|it| *it == ProofState::Untested)
    }

    /// Each acceptance with a test that failed, and the platforms.
    pub fn failed(&self) -> Vec<(usize, Vec<Platform>)> {
        let of_node = |node: usize| {
            let failed = self.states(node).into_iter().filter(|it| it.1 == ProofState::Failed);
            (node, failed.map(|(platform, _)| platform).collect_vec())
        };
        (0..self.graph.nodes().len()).map(of_node).filter(|it| !it.1.is_empty()).collect()
    }

    /// Of the acceptances at the positions that pass a test.
    pub fn counts(&self, is_counted: impl Fn(usize) -> bool) -> Counts {
        let mut counts = Counts::new();
        for node in (0..self.graph.nodes().len()).filter(|it| is_counted(*it)) {
            for (platform, state) in self.states(node) {
                *counts.entry(platform).or_default().entry(state).or_default() += 1;
            }
        }
        counts
    }

    /// What keeps the states from being the whole truth, a sentence or two each.
    pub fn warnings(&self) -> Vec<String> {
        let tied: HashSet<BlockId> =
            self.ties.tests.values().flat_map(|it| it.keys().copied()).collect();
        let place = |id: &BlockId| {
            format!("{}:{}", self.inventory.files[id.file].path, self.inventory.block(*id).line)
        };
        let ambiguous =
            self.outcomes.ambiguous.iter().filter(|it| it.tests.iter().any(|id| tied.contains(id)));
        let ambiguous = ambiguous.unique_by(|it| &it.tests).map(|it| {
            format!(
                "{} in {} is ambiguous, and counts for no test. It may be {}. Give them different names.",
                quoted(&it.name), it.results_file, it.tests.iter().take(3).map(place).join(" or ")
            )
        });
        let unplaced = self.loose.values().flatten().filter(|it| it.state != ProofState::Failed);
        let unplaced = unplaced.map(|it| {
            format!(
                "{} in {} failed in one of several suites of one name, so their acceptances have not passed. Give the suites different names.",
                quoted(&it.name), it.path
            )
        });
        let unread = self.inventory.files.iter().filter_map(|it| {
            Some(format!(
                "Tests may have been missed in {}, which {}.",
                it.path,
                it.facts.serious_fault()?
            ))
        });
        let all = self
            .outcomes
            .warnings
            .iter()
            .chain(&self.ties.warnings)
            .cloned()
            .chain(ambiguous)
            .chain(unplaced.sorted().dedup())
            .chain(unread);
        let mut all: Vec<String> = all.collect();
        if all.len() > MOST_WARNINGS {
            let more = all.split_off(MOST_WARNINGS - 1).len();
            all.push(format!("{more} more warnings are left out."));
        }
        all
    }
}
