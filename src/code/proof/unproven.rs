//! What fails a check on the side of the tests. Each entry is a fact, and none is a guess.

use foldhash::HashSet;
use itertools::Itertools;

use super::Proof;
use super::inventory::BlockId;
use super::ties::{Stray, split_entry};
use crate::code::Workspace;
use crate::code::check::NOTHING_TO_CHECK;
use crate::error::{Result, lookalike, quoted};
use crate::model::results::{CheckMap, Unproven};
use crate::model::words::{ProofState, UnprovenReason};
use crate::model::{Graph, Node, Platform, Species, Status, Word, args};

/// Looking for a similar id takes time for each acceptance, so only the first unknown ones get one.
const MOST_GUESSES: usize = 20;
/// Of the acceptances without a result, a warning names so many.
const MOST_NAMED: usize = 5;
const ONLY_TESTS: &str = "Only the tests were checked. To check the code too, start with sync_map, or run `arkaik-mcp scan`.";

/// Adds the proof to a check of the code. With a base, only what is new since then is listed, and
/// every test that failed or has no result.
pub(crate) fn add_to(
    check: &mut CheckMap,
    graph: &Graph,
    workspace: &dyn Workspace,
    asked: &args::CheckMap,
) -> Result<()> {
    let now = match asked.results.as_deref().unwrap_or_default() {
        [] if asked.require_tests => Proof::at(graph, workspace, None)?,
        results => Proof::of(graph, workspace, results)?,
    };
    let fork = match &asked.base {
        Some(revision) if now.is_known => Some(workspace.fork(revision)?),
        _ => None,
    };
    let then = match &fork {
        Some((commit, map)) => {
            Some(Proof::at(map.as_ref().map_or(graph, |it| it.graph()), workspace, Some(commit))?)
        }
        None => None,
    };

    let has_results = asked.results.as_ref().is_some_and(|it| !it.is_empty());
    let (mut unproven, mut unrun) = (Vec::new(), Vec::new());
    for node in 0..graph.nodes().len() {
        for (platform, state) in now.states(node) {
            if is_shipped(&graph.nodes()[node], platform) {
                let case = Shipped { now: &now, then: then.as_ref(), node, platform, state };
                if !has_results || state != ProofState::Linked {
                    unproven.extend(case.fault(asked.require_tests));
                } else if asked.require_tests {
                    unproven.extend(case.without_result());
                } else {
                    unrun.push((graph.nodes()[node].id(), platform));
                }
            }
        }
    }
    let old: HashSet<_> =
        then.iter().flat_map(|then| then.ties.strays.iter().map(|it| identity(then, it))).collect();
    let strays = now.ties.strays.iter().filter(|it| !old.contains(&identity(&now, it)));
    unproven.extend(strays.enumerate().map(|(at, it)| stray(&now, it, at < MOST_GUESSES)));

    if !now.ties.tests.is_empty() || !unproven.is_empty() {
        check.note = check.note.take().map(|it| it.replace(NOTHING_TO_CHECK, ONLY_TESTS));
    }
    let mut warnings = now.warnings();
    warnings.extend(unrun_warning(&unrun));
    check.in_step &= unproven.is_empty();
    check.unproven = unproven.into();
    check.proof = if now.is_known { Some(now.counts(|_| true)) } else { None };
    check.proof_warnings = if warnings.is_empty() { None } else { Some(warnings) };
    Ok(())
}

/// `unrun` has each acceptance's platforms in a row.
fn unrun_warning(unrun: &[(&str, Platform)]) -> Option<String> {
    let by_node = unrun.chunk_by(|one, other| one.0 == other.0).collect_vec();
    if by_node.is_empty() {
        return None;
    }
    let named = |all: &&[(&str, Platform)]| {
        format!("{} on {}", all[0].0, all.iter().map(|it| it.1).join(", "))
    };
    Some(format!(
        "Some shipped acceptances have tests but no result ({}), such as {}.",
        by_node.len(),
        by_node.iter().take(MOST_NAMED).map(named).join("; ")
    ))
}

fn is_shipped(node: &Node, platform: Platform) -> bool {
    let status = node.status_on(platform.as_str()).and_then(Status::parse);
    matches!(status, Some(Status::Releasing | Status::Live))
}

/// An acceptance on a platform where it is shipped.
struct Shipped<'a> {
    now: &'a Proof<'a>,
    then: Option<&'a Proof<'a>>,
    node: usize,
    platform: Platform,
    state: ProofState,
}

impl Shipped<'_> {
    fn entry(&self, reason: UnprovenReason, fact: String, advice: String) -> Unproven {
        let (node, platform) = (&self.now.graph.nodes()[self.node], self.platform);
        let status = node.status_on(platform.as_str()).unwrap_or_default();
        let what = format!("{} is {status} on {platform}, but {fact}.", node.id());
        Unproven {
            node_id: Some(node.id().to_owned()),
            platform: Some(platform),
            ..unproven(reason, what, advice)
        }
    }

    /// The tests that have its state.
    fn deciding(&self) -> impl Iterator<Item = BlockId> {
        let tied = self.now.tied_on(self.node, self.platform);
        tied.filter(|it| self.now.state_of(*it, self.platform) == self.state)
    }

    fn failure(&self) -> Option<Unproven> {
        let tests = self.now.tests(self.node).into_iter();
        let mut failed = tests
            .filter(|it| it.state == ProofState::Failed && it.platforms.contains(&self.platform));
        let first = failed.next()?;
        let others = match failed.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let fact = format!("its test {}{others} failed", quoted(&first.name));
        let advice =
            "Mend the code or the test. If the promise no longer holds, change the acceptance.";
        Some(Unproven {
            path: Some(first.path),
            line: Some(first.line),
            test: Some(first.name),
            ..self.entry(UnprovenReason::Failed, fact, advice.to_owned())
        })
    }

    fn without_result(&self) -> Option<Unproven> {
        let (test, platform) = (self.deciding().next()?, self.platform);
        let fact =
            format!("its test {} has no result there", quoted(&self.now.inventory.full_name(test)));
        let advice = format!(
            "Run the test for {platform}, and pass its results. If they are among these, pass that file as `{platform}=FILE` too."
        );
        Some(placed(self.now, test, self.entry(UnprovenReason::NoResult, fact, advice)))
    }

    fn fault(&self, requires_tests: bool) -> Option<Unproven> {
        if self.state == ProofState::Failed {
            return self.failure();
        }
        let (now, platform) = (self.now, self.platform);
        let (node, test) = (&now.graph.nodes()[self.node], self.deciding().next());
        let is_inverted = test.is_some_and(|it| now.inventory.block(it).is_expected_to_fail);
        let idle = if is_inverted { "is expected to fail" } else { "is skipped" };
        if self.state > ProofState::Skipped {
            return None;
        }

        let advice = format!(
            "Name {} in a test that runs for {platform}, or add one to its `test_names`.",
            node.id()
        );
        if let Some((then, old)) = self.earlier() {
            let had: Vec<BlockId> = then
                .tied_on(old, platform)
                .filter(|it| then.state_of(*it, platform) == ProofState::Linked)
                .collect();
            let path = |id: &BlockId| &then.inventory.files[id.file].path;
            // A run that skips a test, as on one system, is no change to the code.
            let is_lost =
                now.tied_on(self.node, platform).all(|it| now.inventory.block(it).proves_nothing());
            if let Some(last) = had.first()
                && is_lost
            {
                let mut named = node.test_names().map(|it| split_entry(it).0);
                if had.iter().any(|it| now.inventory.hides_tests(path(it)))
                    || named.any(|it| now.inventory.fault(it).is_some())
                {
                    return None;
                }
                let name = then.inventory.full_name(*last);
                let fate = if test.is_some() {
                    format!("{idle} now")
                } else {
                    "is gone, or no longer names it".to_owned()
                };
                let fact = format!("its last test, {} in {}, {fate}", quoted(&name), path(last));
                return Some(Unproven {
                    test: Some(name),
                    ..self.entry(UnprovenReason::Lost, fact, advice)
                });
            }
            if had.is_empty() && is_shipped(&then.graph.nodes()[old], platform) {
                return None;
            }
        }
        if !requires_tests {
            return None;
        }
        Some(match test {
            Some(test) => {
                let fact = format!("its test {} {idle}", quoted(&now.inventory.full_name(test)));
                placed(
                    now,
                    test,
                    self.entry(
                        UnprovenReason::Skipped,
                        fact,
                        "Have the test run and pass.".to_owned(),
                    ),
                )
            }
            None => {
                self.entry(UnprovenReason::Untested, "no test proves it there".to_owned(), advice)
            }
        })
    }

    /// The acceptance at the base, under any of its ids.
    fn earlier(&self) -> Option<(&Proof<'_>, usize)> {
        let (then, node) = (self.then?, &self.now.graph.nodes()[self.node]);
        let mut ids = [node.id()].into_iter().chain(node.previous_ids());
        Some((then, ids.find_map(|id| then.graph.position(id))?))
    }
}

fn unproven(reason: UnprovenReason, what: String, advice: String) -> Unproven {
    Unproven {
        reason,
        node_id: None,
        platform: None,
        path: None,
        line: None,
        test: None,
        what,
        advice,
    }
}

fn placed(proof: &Proof, block: BlockId, entry: Unproven) -> Unproven {
    Unproven {
        path: Some(proof.inventory.files[block.file].path.clone()),
        line: Some(proof.inventory.block(block).line),
        test: Some(proof.inventory.full_name(block)),
        ..entry
    }
}

/// What a stray keeps when the lines around it change: its file or its node, and its text.
fn identity<'a>(proof: &'a Proof, stray: &'a Stray) -> (&'a str, &'a str, &'a str) {
    match stray {
        Stray::Id { block, tag } => (&proof.inventory.files[block.file].path, &tag.text, ""),
        Stray::Platform { block, tag, word, .. } => {
            (&proof.inventory.files[block.file].path, &tag.text, word)
        }
        Stray::Entry { node, entry } => (proof.graph.nodes()[*node].id(), entry, ""),
    }
}

fn stray(proof: &Proof, stray: &Stray, may_guess: bool) -> Unproven {
    let id = |node: &usize| proof.graph.nodes()[*node].id().to_owned();
    match stray {
        Stray::Id { block, tag } => {
            let ids =
                proof.graph.nodes().iter().filter(|it| it.is(Species::Acceptance)).map(Node::id);
            let similar = if may_guess { lookalike(&tag.text, ids) } else { None };
            let guess = similar.map(|it| format!(" The nearest is {it}.")).unwrap_or_default();
            let what = format!("A test names {}, which is no acceptance.{guess}", tag.text);
            let advice = "Correct the id or remove it, or create the acceptance.".to_owned();
            Unproven {
                line: Some(tag.line),
                ..placed(proof, *block, unproven(UnprovenReason::UnknownTag, what, advice))
            }
        }
        Stray::Platform { block, tag, node, word } => {
            let what =
                format!("A test names {} on {}, which is no platform.", id(node), quoted(word));
            let known: Vec<String> = Platform::ALL.iter().map(|it| format!("@{it}")).collect();
            let advice = format!(
                "Write one of {}, or none for the platforms of the test's app.",
                known.join(", ")
            );
            let entry = placed(proof, *block, unproven(UnprovenReason::UnknownTag, what, advice));
            Unproven { node_id: Some(id(node)), line: Some(tag.line), ..entry }
        }
        Stray::Entry { node, entry } => {
            let (path, _) = split_entry(entry);
            let has_tests = proof
                .inventory
                .position(path)
                .is_some_and(|it| proof.inventory.tests_of(it).next().is_some());
            let fact =
                if has_tests { "that file has no such test" } else { "that is no file with tests" };
            let what =
                format!("{} has {} in its `test_names`, but {fact}.", id(node), quoted(entry));
            let advice = "Replace the entry with update_node. It is a file's path from the repository's root, then `::` and a test's name.";
            Unproven {
                node_id: Some(id(node)),
                test: Some(entry.clone()),
                ..unproven(UnprovenReason::UnknownTest, what, advice.to_owned())
            }
        }
    }
}
