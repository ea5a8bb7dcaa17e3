//! The tests that are likeliest to prove an untested acceptance. They are only ever offered.

use std::collections::BTreeSet;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use serde_json::Value;

use super::inventory::{BlockId, Inventory, Wanted};
use super::{Proof, named_files};
use crate::code::Workspace;
use crate::error::Result;
use crate::model::metadata::GHERKIN;
use crate::model::results::{List, SuggestedTest, SuggestedTests};
use crate::model::text_index::tokens;
use crate::model::words::ProofState;
use crate::model::{EdgeType, Graph, Node, Platform};

const MOST_TESTS: usize = 3;
/// How much a word counts in a test's name, in its suites, in its file's name, and in its code.
const WEIGHTS: [f32; 4] = [3.0, 2.0, 1.5, 0.5];
/// BM25's `k1`, by which a word that is in several of those counts less each time.
const SATURATION: f32 = 2.0;
/// How much a word of an acceptance's title counts, beside one of its other texts.
const TITLE_WEIGHT: f32 = 2.0;
/// A test whose name says much that the acceptance doesn't is about something narrower. It keeps
/// this part of its score.
const UNEXPLAINED_NAME: f32 = 0.6;
/// What the score gains if the test reaches code that the acceptance covers.
const REACH: f32 = 1.15;
/// What is left of the score of a test that expects a refusal, unless the acceptance promises one.
const REFUSAL: f32 = 0.7;
/// What is left of a test's score once a test of its suite has been offered. They stand or fall together.
const SAME_SUITE: f32 = 0.8;
/// How many of the best tests the offers are chosen from.
const SHORTLIST: usize = 30;
const REFUSALS: &str = "400 401 403 404 422 cannot denied error errors fail fails forbidden invalid missing never no \
    nobody not refused reject rejected rejects require requires throw throws unauthorized without";
/// People and programmers have different words for the commonest actions.
const SYNONYMS: [(&str, &str); 4] =
    [("add", "create"), ("edit", "update"), ("remove", "delete"), ("change", "update")];
const FILLERS: &str = "a an and are as at be by can for from given has have i in is it its of on one or should \
    spec test tests that the their them then they this to when who with";

/// One entry for each acceptance that has a platform without a test, where the code has tests for
/// that platform. Each is ranked when its page is asked for. `None` if there is no entry.
pub(crate) fn suggestions(
    graph: &Graph,
    workspace: &dyn Workspace,
) -> Result<Option<List<'static, SuggestedTests>>> {
    let (proof, _) = Proof::with_note(graph, workspace, None)?;
    let gaps = |node: usize| {
        let untested = proof.states(node).into_iter().filter(|(_, it)| *it == ProofState::Untested);
        untested.map(|(platform, _)| platform).collect_vec()
    };
    let mut open: Vec<(usize, Vec<Platform>)> =
        (0..graph.nodes().len()).map(|it| (it, gaps(it))).collect();
    open.retain(|(_, platforms)| !platforms.is_empty());
    if open.is_empty() {
        return Ok(None);
    }
    let ranker = Ranker::new(workspace.tests(None, &Wanted::All(named_files(graph)))?);
    let apps: BTreeSet<&[Platform]> =
        ranker.tests.iter().map(|it| &ranker.inventory.files[it.id.file].platforms[..]).collect();
    open.retain(|(_, platforms)| apps.iter().any(|app| serves(app, platforms)));
    let questions = open
        .into_iter()
        .map(|(node, platforms)| Question::of(graph, node, platforms))
        .collect_vec();
    Ok(if questions.is_empty() {
        None
    } else {
        Some(List::of(questions, move |it| ranker.answer(it)))
    })
}

/// Whether the tests of an app with these platforms count for any of those.
fn serves(app: &[Platform], platforms: &[Platform]) -> bool {
    app.is_empty() || app.iter().any(|it| platforms.contains(it))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn words(text: &str) -> impl Iterator<Item = CompactString> {
    tokens::split(text).map(|it| it.text).filter(|it| !is_among(it, FILLERS))
}

fn stem(word: &str) -> CompactString {
    let stem = tokens::stem(word);
    let synonym = SYNONYMS.iter().find(|(it, _)| tokens::stem(it) == stem);
    synonym.map_or(stem, |(_, other)| tokens::stem(other))
}

fn is_refusal(text: &str) -> bool {
    words(text).any(|it| is_among(&it, REFUSALS))
}

/// What is known of one acceptance.
struct Question {
    node_id: String,
    /// Those without a test.
    platforms: Vec<Platform>,
    /// Each stem with its weight.
    terms: Vec<(CompactString, f32)>,
    is_refusal: bool,
    /// The routes and the files of what it covers, and of what that calls.
    places: HashSet<String>,
}

impl Question {
    fn of(graph: &Graph, position: usize, platforms: Vec<Platform>) -> Self {
        let node = &graph.nodes()[position];
        let gherkin = node.meta(GHERKIN).and_then(Value::as_str);
        let others =
            node.description().into_iter().chain(gherkin).flat_map(words).map(|it| (it, 1.0));
        let terms = words(node.title()).map(|it| (it, TITLE_WEIGHT)).chain(others);
        let terms = terms.map(|(word, weight)| (stem(&word), weight)).unique_by(|it| it.0.clone());

        let covered = graph.targets(position, EdgeType::Covers);
        let screens = covered.flat_map(|it| graph.targets(it, EdgeType::Composes).chain([it]));
        let reached = screens.flat_map(|it| graph.targets(it, EdgeType::Calls).chain([it]));
        let places = |node: &Node| {
            let routes = node.code_names().filter_map(|it| Some(route_key(&it[it.find('/')?..])));
            routes.chain(node.code_paths().map(subject)).collect_vec()
        };
        let places = reached.flat_map(|it| places(&graph.nodes()[it])).filter(|it| !it.is_empty());
        Self {
            node_id: node.id().to_owned(),
            platforms,
            terms: terms.collect(),
            is_refusal: is_refusal(node.title()),
            places: places.collect(),
        }
    }
}

/// A route without its parameters and its API's prefix, which a test may spell in any way.
fn route_key(route: &str) -> String {
    let is_fixed = |it: &&str| {
        it.starts_with(char::is_alphabetic)
            && *it != "api"
            && !it.contains(|it: char| it.is_ascii_digit() || it == '{')
    };
    route.split('/').filter(is_fixed).map(|it| format!("/{it}")).collect()
}

/// What a file is about, which is the same for `GiftList.tsx` and `test_gift_list.py`.
fn subject(path: &str) -> String {
    words(file_name(path)).filter(|it| it != "index").collect()
}

fn file_name(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

struct Test {
    id: BlockId,
    /// How many distinct words its own name has.
    name_length: usize,
    is_refusal: bool,
    places: Vec<String>,
}

/// A test that has a word.
struct Posting {
    test: usize,
    weight: f32,
    is_in_name: bool,
}

struct Ranker {
    inventory: Inventory,
    tests: Vec<Test>,
    /// By stem.
    postings: HashMap<CompactString, Vec<Posting>>,
}

impl Ranker {
    fn new(inventory: Inventory) -> Self {
        let (mut tests, mut postings) = (Vec::new(), HashMap::<_, Vec<Posting>>::default());
        let mut stems: HashMap<CompactString, CompactString> = HashMap::default();
        for id in (0..inventory.files.len()).flat_map(|it| inventory.tests_of(it)) {
            let (path, block) = (&inventory.files[id.file].path, inventory.block(id));
            if block.is_skipped {
                continue;
            }
            let suites = inventory.chain(id).iter().rev().skip(1).map(|it| &it.name).join(" ");
            let name = block.reported.iter().join(" ");
            let mut name_length = 0;
            for (field, text) in
                [&name[..], &suites, file_name(path), &block.words].into_iter().enumerate()
            {
                let own = words(text)
                    .map(|word| stems.entry(word).or_insert_with_key(|it| stem(it)).clone());
                for stem in own.unique() {
                    let list = postings.entry(stem).or_default();
                    match list.last_mut() {
                        Some(last) if last.test == tests.len() => last.weight += WEIGHTS[field],
                        _ => list.push(Posting {
                            test: tests.len(),
                            weight: WEIGHTS[field],
                            is_in_name: field == 0,
                        }),
                    }
                    name_length += usize::from(field == 0);
                }
            }
            let places = block.routes.iter().map(|it| route_key(it)).chain([subject(path)]);
            tests.push(Test {
                id,
                name_length,
                is_refusal: is_refusal(&name),
                places: places.collect(),
            });
        }
        Self { inventory, tests, postings }
    }

    fn answer(&self, question: &Question) -> SuggestedTests {
        // By test: its score, and how many of the words are in its own name, and outside its code.
        let mut found: HashMap<usize, (f32, usize, usize)> = HashMap::default();
        for (stem, weight) in &question.terms {
            let postings = self.postings.get(stem).map_or(&[][..], Vec::as_slice);
            let rarity = (1.0 + self.tests.len() as f32 / (postings.len() as f32 + 0.5)).ln();
            for it in postings {
                let (score, in_name, in_names) = found.entry(it.test).or_default();
                *score += weight * rarity * it.weight / (it.weight + SATURATION);
                *in_name += usize::from(it.is_in_name);
                *in_names += usize::from(it.weight > WEIGHTS[3]);
            }
        }
        // One shared word is chance, unless the acceptance has no other.
        let least = question.terms.len().min(2);
        let ranked = found.into_iter().filter_map(|(at, (score, in_name, in_names))| {
            let test = &self.tests[at];
            if in_names < least
                || !serves(&self.inventory.files[test.id.file].platforms, &question.platforms)
            {
                return None;
            }
            let explained = in_name as f32 / test.name_length.max(1) as f32;
            let reach =
                if test.places.iter().any(|it| question.places.contains(it)) { REACH } else { 1.0 };
            let refusal = if test.is_refusal && !question.is_refusal { REFUSAL } else { 1.0 };
            Some((
                score * reach * refusal * (UNEXPLAINED_NAME + (1.0 - UNEXPLAINED_NAME) * explained),
                test.id,
            ))
        });
        let by_rank =
            |a: &(f32, BlockId), b: &(f32, BlockId)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let mut shortlist = ranked.k_smallest_by(SHORTLIST, by_rank).collect_vec();
        let suite = |id: BlockId| (id.file, self.inventory.block(id).parent);
        let best = std::iter::from_fn(|| {
            let best = shortlist.remove(shortlist.iter().position_min_by(|a, b| by_rank(a, b))?);
            shortlist
                .iter_mut()
                .filter(|it| suite(it.1) == suite(best.1))
                .for_each(|it| it.0 *= SAME_SUITE);
            Some(best)
        });
        let listed = |(_, id): (f32, BlockId)| SuggestedTest {
            test_name: format!(
                "{}::{}",
                self.inventory.files[id.file].path,
                self.inventory.full_name(id)
            ),
            line: self.inventory.block(id).line,
        };
        SuggestedTests {
            node_id: question.node_id.clone(),
            tests: best.take(MOST_TESTS).map(listed).collect(),
        }
    }
}
