//! What the wires between items, and the edges that people drew between nodes, say of a pair.

use std::collections::BTreeSet;

use foldhash::HashMap;
use itertools::Itertools;

use super::catalog::Catalog;
use super::weights;
use crate::code::link::Links;
use crate::code::{Index, SPECIES};
use crate::model::{EdgeType, Species};

const MOST_NEIGHBOURS: usize = 32;
/// More items than this are not one thing, however alike they are.
const MOST_DOUBLES: usize = 8;

/// By node, the items that it has or may have, each with its chance.
pub(super) type Guesses = Vec<Vec<(usize, f32)>>;

/// The nodes at the other ends of the edges that people drew.
pub(super) struct Neighbours {
    /// By the kinds of edge that the code has too.
    pub wired: Vec<usize>,
    composed: Vec<usize>,
}

impl Neighbours {
    pub fn of(links: &Links, node: usize) -> Self {
        let by = |types: &[EdgeType]| {
            let edges = links.graph.links(node).map(|it| it.edge);
            let drawn = edges.filter(|it| {
                !it.is_from_code() && it.edge_type().is_some_and(|it| types.contains(&it))
            });
            let ends = drawn
                .flat_map(|it| [it.source(), it.target()])
                .filter_map(|it| links.graph.position(it));
            let others = ends.filter(|&it| {
                it != node && SPECIES.iter().any(|&species| links.node(it).is(species))
            });
            others.unique().take(MOST_NEIGHBOURS).collect()
        };
        Self {
            wired: by(&[EdgeType::Calls, EdgeType::Queries, EdgeType::Displays]),
            composed: by(&[EdgeType::Composes]),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.wired.iter().chain(&self.composed).copied()
    }
}

pub(super) struct Wiring {
    /// By item, those that it has a wire to, and those that have one to it.
    targets: Vec<BTreeSet<usize>>,
    sources: Vec<BTreeSet<usize>>,
    /// By item, those that are one thing with it, itself included.
    doubles: Vec<Vec<usize>>,
    /// The screens at `/`.
    pub roots: Vec<usize>,
    /// The share of the screens that have a wire.
    busy_screens: f32,
}

impl Wiring {
    pub fn new(index: &Index) -> Self {
        let none = vec![BTreeSet::new(); index.items.all.len()];
        let (mut targets, mut sources) = (none.clone(), none);
        for &(source, target) in index.items.wires.keys() {
            targets[source].insert(target);
            sources[target].insert(source);
        }
        let screens = index
            .items
            .all
            .iter()
            .positions(|it| it.species == Species::View && it.is_of_stack())
            .collect_vec();
        let busy = screens.iter().filter(|&&it| !targets[it].is_empty()).count();
        Self {
            doubles: (0..targets.len()).map(|it| vec![it]).collect(),
            busy_screens: busy as f32 / screens.len().max(1) as f32,
            roots: screens.into_iter().filter(|&it| index.items.all[it].name == "/").collect(),
            targets,
            sources,
        }
    }

    /// Doubles are a screen under two routes with the same words, an action in two versions or styles
    /// of an API, or an endpoint and the one that only passes its requests on to it.
    pub fn add_doubles(&mut self, index: &Index, species: Species, catalog: &Catalog) {
        let key = |mut item: usize| {
            if let Ok(&target) = self.targets[item].iter().exactly_one()
                && catalog.names.contains_key(&target)
            {
                item = target;
            }
            let (name, own) = (&catalog.names[&item], &index.items.all[item]);
            let is_alone = name.terms.is_empty()
                || !own.is_of_stack()
                || (name.route.is_none() && name.actions.is_empty());
            let place = (own.places[0].file, own.line());
            let form = match species {
                _ if is_alone => (Some(item), None, None, 0),
                Species::View => (None, Some(place), None, 0),
                _ if name.actions.is_empty() => {
                    (None, None, name.method.as_ref(), name.parameters())
                }
                _ => (None, None, None, name.parameters()),
            };
            (index.found(own).map(|it| &it.app), &name.words, name.actions, name.is_detail, form)
        };
        let mut groups: HashMap<_, Vec<usize>> = HashMap::default();
        for &item in catalog.names.keys().sorted() {
            groups.entry(key(item)).or_default().push(item);
        }
        for group in groups.into_values().filter(|it| it.len() <= MOST_DOUBLES) {
            group.iter().for_each(|&item| self.doubles[item].clone_from(&group));
        }
    }

    pub fn doubles(&self, item: usize) -> &[usize] {
        &self.doubles[item]
    }

    /// The item's targets and its sources, unless there are more of either.
    pub fn few_beside(&self, item: usize, most: usize) -> impl Iterator<Item = usize> {
        let both = [&self.targets[item], &self.sources[item]];
        both.into_iter().filter(move |it| it.len() <= most).flatten().copied()
    }

    /// People map the tables that much of the code uses, and the screens that do something.
    pub fn by_use(&self, item: usize, species: Species) -> f32 {
        match species {
            Species::View if self.targets[item].is_empty() => {
                weights::IDLE_SCREEN * self.busy_screens
            }
            Species::DataModel => weights::USED_TABLE * (self.sources[item].len() as f32).ln_1p(),
            _ => 0.0,
        }
    }

    /// What its neighbours say of each of a node's items.
    pub fn scores(
        &self,
        items: impl Iterator<Item = usize>,
        neighbours: &Neighbours,
        guesses: &Guesses,
        catalog: &Catalog,
    ) -> Vec<f32> {
        let shares =
            items.map(|it| (it, self.shared(it, &neighbours.wired, guesses))).collect_vec();
        let best = shares.iter().map(|(_, (share, _))| *share).fold(0.0, f32::max);
        let score = |(item, (share, are_all)): (usize, (f32, bool))| {
            let is_nested = |other: &usize| {
                catalog.names.get(other).is_some_and(|it| it.is_nested_with(&catalog.names[&item]))
            };
            let nested = neighbours.composed.iter().map(|&node| {
                guesses[node]
                    .iter()
                    .filter(|it| is_nested(&it.0))
                    .map(|it| it.1)
                    .sum::<f32>()
                    .min(1.0)
            });
            weights::NEIGHBOURS * share
                + weights::MOST_NEIGHBOURS * share / (best + 0.05)
                + weights::SAME_NEIGHBOURS * f32::from(are_all)
                + weights::NESTED * nested.sum::<f32>() / (neighbours.composed.len() as f32 + 0.5)
        };
        shares.into_iter().map(score).collect()
    }

    /// The share of these nodes that the item is wired to, in which a wire counts for less where
    /// either end has many. Also says whether it is wired to all of them, and to little else.
    fn shared(&self, item: usize, nodes: &[usize], guesses: &Guesses) -> (f32, bool) {
        let degree = |item: usize| (self.targets[item].len() + self.sources[item].len()) as f32;
        let is_beside =
            |it: &usize| self.targets[item].contains(it) || self.sources[item].contains(it);
        let (mut count, mut weight) = (0.0, 0.0);
        for &node in nodes {
            let mut left: f32 = 1.0;
            for &(other, chance) in guesses[node].iter().filter(|it| is_beside(&it.0)) {
                let chance = chance.min(left);
                left -= chance;
                count += chance;
                weight += chance / (1.0 + degree(other).ln() / 3.0);
            }
        }
        let all = nodes.len() as f32;
        let are_all = all >= 3.0 && count > all - 0.5 && all >= 0.75 * degree(item);
        (weight / (all + 0.5) / (1.0 + 0.15 * degree(item).ln_1p()), are_all)
    }
}
