//! Groups the screens, endpoints and tables into areas, so that the whole product fits one screen.
//!
//! An area is named after a word that many titles begin with or hold. A node whose title has no
//! such word joins the area that it has most to do with. An area's long columns are split again.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::words::capitalized;
use crate::error::shortened;
use crate::model::text_index::tokens;
use crate::model::{Graph, Node, Species};
use crate::projection::search::FILLER;

pub(super) const COLUMNS: [Species; 3] = [Species::View, Species::ApiEndpoint, Species::DataModel];
/// The most groups that words name, side by side. One more holds the rest.
const MOST_NAMED: usize = 11;
/// A longer list is split. The explorer has the same number.
pub(super) const MOST_LISTED: usize = 16;
/// Words that say what is done, or what kind of thing it is, and not what it is about.
const EMPTY_WORDS: &str = "add all api create delete detail details dialog edit fetch find get index list \
    many modal new page panel patch post put remove rpc screen set sheet trpc update view";

#[derive(Serialize)]
pub(super) struct Group {
    pub name: String,
    /// An area has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    #[serde(skip)]
    pub size: usize,
}

pub(super) struct Areas {
    /// The areas come first, the largest of them foremost.
    pub groups: Vec<Group>,
    /// By position, each node's innermost group.
    pub of_node: Vec<Option<usize>>,
}

/// A word of a title: its stem's number, and how it is written.
type Term<'a> = (usize, &'a str);
/// A name and its nodes.
type Share = (String, Vec<usize>);

struct Builder<'a> {
    graph: &'a Graph,
    terms: Vec<Vec<Term<'a>>>,
    areas: Areas,
}

impl Areas {
    pub fn of(graph: &Graph) -> Self {
        let nodes = graph.nodes();
        let areas = Self { groups: Vec::new(), of_node: vec![None; nodes.len()] };
        let mut builder = Builder { graph, terms: terms(nodes), areas };
        let mut members: Vec<usize> =
            (0..nodes.len()).filter(|&at| is_member(&nodes[at])).collect();
        members.sort_by_cached_key(|&at| nodes[at].title().to_lowercase());

        let (mut shares, rest) = builder.by_words(&members);
        let rest = join_by_edges(graph, &mut shares, rest);
        shares.sort_by_key(|(_, members)| Reverse(members.len()));
        if !rest.is_empty() {
            shares.push((if shares.is_empty() { "Everything" } else { "Other" }.to_owned(), rest));
        }
        for (name, members) in &shares {
            builder.add(name.clone(), None, members);
        }
        for (area, (_, members)) in shares.iter().enumerate() {
            for species in COLUMNS {
                let column = members.iter().copied().filter(|&at| nodes[at].is(species));
                let column = column.sorted_by_cached_key(|&at| nodes[at].title().to_lowercase());
                builder.split(area, column.as_slice(), 2);
            }
        }
        builder.areas
    }
}

fn is_member(node: &Node) -> bool {
    COLUMNS.iter().any(|species| node.is(*species))
}

/// By position, the telling words of each member's title and then of its route, in order.
fn terms(nodes: &[Node]) -> Vec<Vec<Term<'_>>> {
    let mut numbers = HashMap::default();
    let mut stems = HashMap::default();
    for word in FILLER.split(' ').chain(EMPTY_WORDS.split(' ')) {
        numbers.insert(word.into(), None);
    }
    let mut of_node = |node| {
        let mut terms: Vec<Term> = Vec::new();
        let names = std::iter::once(Node::title(node)).chain(node.code_names().take(1));
        let parts = names.flat_map(|name| name.split(['/', ' ']));
        for part in parts.filter(|part| !part.starts_with(['{', ':', '[', '<', '$'])) {
            for token in tokens::split(part).filter(|token| token.text.len() > 2) {
                let number = *numbers.entry(token.text).or_insert_with_key(|word| {
                    let next = stems.len();
                    Some(*stems.entry(tokens::stem(word)).or_insert(next))
                });
                terms.extend(number.map(|number| (number, &part[token.start..token.end])));
            }
        }
        terms.into_iter().unique_by(|(number, _)| *number).collect()
    };
    nodes.iter().map(|node| if is_member(node) { of_node(node) } else { Vec::new() }).collect()
}

impl Builder<'_> {
    fn add(&mut self, name: String, parent: Option<usize>, members: &[usize]) -> usize {
        let group = self.areas.groups.len();
        self.areas.groups.push(Group { name, parent, size: members.len() });
        members.iter().for_each(|&member| self.areas.of_node[member] = Some(group));
        group
    }

    /// Splits a long list by its words, `levels` deep, and then by the alphabet.
    fn split(&mut self, parent: usize, members: &[usize], levels: usize) {
        if members.len() <= MOST_LISTED {
            return;
        }
        let (mut shares, rest) =
            if levels > 0 { self.by_words(members) } else { Default::default() };
        if shares.is_empty() {
            shares = self.by_alphabet(members);
        } else if shares.len() + rest.len() > MOST_LISTED {
            shares.push(("Other".to_owned(), rest));
        }
        for (name, members) in shares {
            let group = self.add(name, Some(parent), &members);
            self.split(group, &members, levels.saturating_sub(1));
        }
    }

    /// The members under the words that cover most of them, and those that have none of these.
    fn by_words(&self, members: &[usize]) -> (Vec<Share>, Vec<usize>) {
        let chosen = self.choose_words(members);
        let mut shares = vec![(Vec::new(), Vec::new()); chosen.len()];
        let mut rest = Vec::new();
        for &member in members {
            let place = |(number, written): &Term<'_>| {
                Some((chosen.iter().position(|it| it == number)?, written.to_string()))
            };
            if let Some((share, written)) = self.terms[member].iter().find_map(place) {
                shares[share].0.push(written);
                shares[share].1.push(member);
            } else {
                rest.push(member);
            }
        }
        let named = |(spellings, members): (Vec<String>, Vec<usize>)| {
            let counts = spellings.iter().map(|it| capitalized(it)).sorted().dedup_with_count();
            Some((counts.max()?.1, members))
        };
        (shares.into_iter().filter_map(named).collect(), rest)
    }

    fn choose_words(&self, members: &[usize]) -> Vec<usize> {
        // A word that nearly all share, such as the name of the group around them, tells none apart.
        // Nor does one that nearly all of a long column share, such as a prefix of the tables.
        let columns =
            members.iter().copied().into_group_map_by(|&at| self.graph.nodes()[at].species());
        let long = columns.values().map(Vec::as_slice).filter(|it| it.len() > MOST_LISTED);
        let mut common = HashSet::default();
        for list in long.chain([members]) {
            let counts = list.iter().flat_map(|&at| &self.terms[at]).counts_by(|term| term.0);
            common.extend(counts.into_iter().filter(|it| it.1 * 3 > list.len() * 2).map(|it| it.0));
        }
        let is_telling = |term: &&Term| !common.contains(&term.0);
        let telling = |at: &usize| self.terms[*at].iter().filter(is_telling).map(|term| term.0);
        let mut waiting: Vec<Vec<usize>> = members.iter().map(|at| telling(at).collect()).collect();
        let mut chosen = Vec::new();
        while chosen.len() < MOST_NAMED {
            let mut scores =
                IndexMap::<usize, (usize, usize), foldhash::fast::RandomState>::default();
            for (place, &word) in waiting.iter().flat_map(|words| words.iter().enumerate()) {
                let (score, count) = scores.entry(word).or_default();
                *score += if place == 0 { 4 } else { 1 };
                *count += 1;
            }
            let shared = scores.into_iter().filter(|(_, (_, count))| *count > 1);
            let Some((best, _)) = shared.min_by_key(|(_, score)| Reverse(*score)) else { break };
            // A title that only ends on this word may still help to choose the one that it begins with.
            waiting.retain(|words| words.first() != Some(&best));
            waiting.iter_mut().for_each(|words| words.retain(|word| *word != best));
            chosen.push(best);
        }
        chosen
    }

    fn by_alphabet(&self, members: &[usize]) -> Vec<Share> {
        let title = |at: usize| shortened(self.graph.nodes()[at].title(), 28);
        let size = members.len().div_ceil(MOST_NAMED).max(MOST_LISTED);
        let share = |run: &[usize]| {
            (format!("{} to {}", title(run[0]), title(run[run.len() - 1])), run.to_vec())
        };
        members.chunks(size).map(share).collect()
    }
}

/// Adds each of the rest to the share that has most of its edges, and gives back those that none has.
fn join_by_edges(graph: &Graph, shares: &mut [Share], mut rest: Vec<usize>) -> Vec<usize> {
    let mut share_of = vec![None; graph.nodes().len()];
    for (share, (_, members)) in shares.iter().enumerate() {
        members.iter().for_each(|&member| share_of[member] = Some(share));
    }
    // The second round places the screens whose endpoints the first has placed.
    for _ in 0..2 {
        let home = |node: usize| {
            let others = graph.links(node).filter_map(|link| link.other);
            let others: Vec<usize> = others.filter(|&at| is_member(&graph.nodes()[at])).collect();
            let counts = others.iter().filter_map(|&at| share_of[at]).sorted().dedup_with_count();
            let (count, share) = counts.max()?;
            if count * 2 > others.len() { Some((node, share)) } else { None }
        };
        let placed: Vec<(usize, usize)> = rest.iter().filter_map(|&node| home(node)).collect();
        for (node, share) in placed {
            share_of[node] = Some(share);
            shares[share].1.push(node);
        }
        rest.retain(|&node| share_of[node].is_none());
    }
    rest
}
