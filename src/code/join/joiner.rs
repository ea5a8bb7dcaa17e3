//! The pairs of a node and an item, as the rest of the map bears on them, and which of them are sure.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::items::{Catalog, Name};
use super::likeness::{Claim, Likeness};
use super::mentions::Mentions;
use crate::code::drift::{self, Progress};
use crate::code::link::Links;
use crate::code::{Workspace, platforms, upgrade};
use crate::model::{EdgeType, Json, Platform, Species, Word};

/// A pair is sure with one of these scores, if it also leads every rival by the margin beside it.
const SURE: [(f32, f32); 2] = [(0.65, 0.09), (0.53, 0.18)];
const MOST_RIVALS: usize = 16;
/// A round links only its best pairs, so that the weaker ones are judged with their help.
const BAND: f32 = 0.1;

const NEIGHBOURS: f32 = 0.49;
const SAME_NEIGHBOURS: f32 = 0.35;
const SIBLING: f32 = 0.25;
const PRODUCT: f32 = 0.25;
const OTHER_PLATFORM: f32 = 0.35;
const ROOT: f32 = 0.1;
const PLANNED: f32 = 0.1;
const UNCALLED: f32 = 0.04;

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub node: usize,
    pub item: usize,
    pub score: f32,
    may_be_sure: bool,
    /// The node is not on the screen's platform.
    is_elsewhere: bool,
}

/// A node that may take an item.
struct Seeker {
    species: Species,
    claim: Claim,
    /// The items that its words and links fit best.
    likely: Vec<(usize, Likeness)>,
    /// The nodes at the other ends of the edges that people drew.
    neighbours: Vec<usize>,
}

pub(super) struct Joiner<'a> {
    links: &'a Links<'a>,
    siblings: &'a HashMap<usize, usize>,
    /// By the first of some siblings, all of them.
    families: HashMap<usize, Vec<usize>>,
    catalogs: HashMap<Species, Catalog>,
    /// By node.
    seekers: BTreeMap<usize, Seeker>,
    /// By node, the stacks' items that it has and the items that it was given here.
    held: Vec<Vec<usize>>,
    /// By item, its node.
    pub sure: HashMap<usize, usize>,
    /// By item, those that it has an edge to, and those that have one to it.
    targets: Vec<BTreeSet<usize>>,
    sources: Vec<BTreeSet<usize>>,
}

impl<'a> Joiner<'a> {
    pub fn new(links: &'a Links<'a>, siblings: &'a HashMap<usize, usize>) -> Self {
        let none = vec![BTreeSet::new(); links.is_mapped.len()];
        let (mut targets, mut sources) = (none.clone(), none);
        for &(source, target) in links.index.items.wires.keys() {
            targets[source].insert(target);
            sources[target].insert(source);
        }
        let of_stacks = |named: &[usize]| {
            named.iter().copied().filter(|&it| links.item(it).is_of_stack()).collect()
        };
        let held = links.code.iter().map(|code| of_stacks(&code.named)).collect();
        let (catalogs, seekers, sure) = Default::default();
        let families = siblings
            .iter()
            .map(|(&item, &first)| (first, item))
            .sorted()
            .into_group_map()
            .into_iter()
            .collect();
        Self { links, siblings, families, catalogs, seekers, held, sure, targets, sources }
    }

    pub fn add_seekers(&mut self, species: Species, unmapped: &[usize], workspace: &dyn Workspace) {
        let links = self.links;
        let kinds = unmapped.iter().copied().unique_by(|&it| self.platforms(it)).collect_vec();
        let is_open = |&node: &usize| {
            links.node(node).is(species)
                && !links.node(node).is_archived()
                && kinds.iter().any(|&item| self.has_room(node, item))
        };
        let nodes = (0..links.code.len()).filter(is_open).collect_vec();
        if nodes.is_empty() {
            return;
        }
        let mut catalog = Catalog::new(links.index, species, unmapped);
        catalog.read_code(links.index, unmapped, workspace);
        let mentions = Mentions::new(links, species, &catalog);
        let claims = nodes
            .iter()
            .map(|&it| (it, Claim::new(it, links.node(it), species, &catalog, &mentions)));
        let is_mapped = &links.is_mapped;
        let likely = |(node, claim): (usize, Claim)| {
            let items = claim
                .candidates(&catalog)
                .into_iter()
                .filter(|&it| !is_mapped[it])
                .sorted()
                .dedup();
            let scored = items.filter_map(|item| Some((item, claim.likeness(item, &catalog)?)));
            let best = scored.sorted_by(|a, b| b.1.score.total_cmp(&a.1.score));
            (node, best.take(MOST_RIVALS).collect_vec(), claim)
        };
        for (node, likely, claim) in
            claims.collect_vec().into_par_iter().map(likely).collect::<Vec<_>>()
        {
            let drawn = links.graph.links(node).filter(|it| {
                !it.edge.is_from_code()
                    && matches!(
                        it.edge.edge_type(),
                        Some(EdgeType::Calls | EdgeType::Queries | EdgeType::Displays)
                    )
            });
            let ends = drawn.flat_map(|it| [it.edge.source(), it.edge.target()]);
            let neighbours =
                ends.filter_map(|it| links.graph.position(it)).filter(|it| *it != node).collect();
            self.seekers.insert(node, Seeker { species, claim, likely, neighbours });
        }
        self.catalogs.insert(species, catalog);
    }

    fn platforms(&self, item: usize) -> BTreeSet<Platform> {
        platforms::of_item(self.links.index, self.links.item(item))
    }

    /// A view has room for one screen on each platform, and any other node for one item.
    fn has_room(&self, node: usize, item: usize) -> bool {
        self.held[node].iter().all(|&it| self.are_apart(it, item))
    }

    fn are_apart(&self, one: usize, other: usize) -> bool {
        let (one, other) = (self.platforms(one), self.platforms(other));
        !one.is_empty() && !other.is_empty() && one.is_disjoint(&other)
    }

    /// Whether it had code that is gone. Whether a new item is that code is a question of renaming.
    pub fn is_lost(&self, node: usize) -> bool {
        let (code, node) = (&self.links.code[node], self.links.node(node));
        let has_dead_link =
            drift::progress(node) != Progress::Unbuilt && code.dead_entries().next().is_some();
        !code.has_items() && (node.code_names().next().is_some() || has_dead_link)
    }

    /// All that are still possible, by node and then best first.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (&node, seeker) in &self.seekers {
            let around = seeker
                .neighbours
                .iter()
                .map(|&it| &self.held[it][..])
                .filter(|it| !it.is_empty())
                .collect_vec();
            let is_free = |&item: &usize| {
                !self.links.is_mapped[item]
                    && !self.sure.contains_key(&item)
                    && self.has_room(node, item)
            };
            let catalog = &self.catalogs[&seeker.species];
            let beside = around
                .iter()
                .copied()
                .flatten()
                .flat_map(|&it| [&self.targets[it], &self.sources[it]]);
            let beside = beside.filter(|it| it.len() <= MOST_RIVALS).flatten().copied();
            let beside = beside
                .chain(self.siblings_of(node))
                .filter(|it| catalog.names.contains_key(it) && is_free(it));
            let beside =
                beside.filter_map(|item| Some((item, seeker.claim.likeness(item, catalog)?)));
            let own = seeker
                .likely
                .iter()
                .copied()
                .filter(|it| is_free(&it.0))
                .chain(beside)
                .unique_by(|it| it.0);
            let own = own.filter_map(|(item, likeness)| self.pair(node, item, likeness, &around));
            pairs.extend(own.sorted_by(|a, b| b.score.total_cmp(&a.score)));
        }
        // A screen goes to another platform's view only if none on its own platform claims it.
        let claims = pairs.iter().filter(|it| !it.is_elsewhere && it.score >= SURE[1].0);
        let claimed: HashSet<usize> = claims.map(|it| it.item).collect();
        pairs.retain(|it| !it.is_elsewhere || !claimed.contains(&it.item));
        pairs
    }

    /// The screens that are named as one of the node's is, on any platform.
    fn siblings_of(&self, node: usize) -> impl Iterator<Item = usize> {
        let firsts = self.held[node].iter().filter_map(|it| self.siblings.get(it));
        firsts.flat_map(|it| &self.families[it]).copied()
    }

    /// Adds what the rest of the map says. `around` has the items of each of the node's neighbours.
    fn pair(
        &self,
        position: usize,
        item: usize,
        likeness: Likeness,
        around: &[&[usize]],
    ) -> Option<Pair> {
        let (links, node, found) = (self.links, self.links.node(position), self.links.item(item));
        // What a team's own rule has given to a node is that node's whole job.
        let is_taken = |own: usize| {
            let own = links.item(own);
            let may_be_it = found.is_of_stack()
                && (likeness.is_linked || upgrade::is_from_old_scan(links.index, own));
            !own.is_of_stack() && own.twins.is_empty() && !may_be_it
        };
        let (project, platforms) = (links.graph.project(), self.platforms(item));
        let is_among = |listed: &mut dyn Iterator<Item = &str>| {
            let listed = listed.filter_map(Platform::parse).collect::<BTreeSet<_>>();
            platforms.is_empty() || listed.is_empty() || !listed.is_disjoint(&platforms)
        };
        let product = node.product().and_then(|it| project.products().get(it).copied());
        if links.code[position].items().any(is_taken)
            || product.is_some_and(|it| !is_among(&mut it.texts("platforms")))
        {
            return None;
        }
        let is_elsewhere = !is_among(&mut node.platforms());
        let by_neighbours = self.by_neighbours(item, around);
        let is_sibling = self.siblings_of(position).contains(&item);
        let mut score = if is_sibling { likeness.score.max(1.0) + SIBLING } else { likeness.score }
            + by_neighbours;
        if let Some((own, named)) = node.product().zip(product_of_app(links, item)) {
            score += if own == named { PRODUCT } else { -2.0 * PRODUCT };
        }
        score += ROOT * f32::from(found.name == "/" && project.root_node_id() == Some(node.id()));
        score -= OTHER_PLATFORM * f32::from(is_elsewhere);
        score -= PLANNED * f32::from(drift::progress(node) == Progress::Unbuilt);
        score -= UNCALLED
            * f32::from(found.species == Species::ApiEndpoint && self.sources[item].is_empty());
        let is_direct = likeness.is_direct || is_sibling || by_neighbours > SAME_NEIGHBOURS;
        let needs_same_words =
            self.is_lost(position) || (is_elsewhere && !likeness.is_linked && !is_sibling);
        let may_be_sure = is_direct
            && !likeness.is_contradicted
            && (likeness.has_same_words || !needs_same_words);
        Some(Pair { node: position, item, score, may_be_sure, is_elsewhere })
    }

    /// An edge counts for less where either end has many.
    fn by_neighbours(&self, item: usize, around: &[&[usize]]) -> f32 {
        let degree = |item: usize| (self.targets[item].len() + self.sources[item].len()) as f32;
        let is_beside =
            |it: &&usize| self.targets[item].contains(it) || self.sources[item].contains(it);
        let shared = around.iter().filter_map(|items| items.iter().find(is_beside)).collect_vec();
        let weight: f32 = shared.iter().map(|&&it| 1.0 / (1.0 + degree(it).ln() / 3.0)).sum();
        let are_all = shared.len() >= 3
            && shared.len() == around.len()
            && shared.len() as f32 >= 0.75 * degree(item);
        NEIGHBOURS * weight / (around.len() as f32 + 0.5) / (1.0 + 0.15 * degree(item).ln_1p())
            + SAME_NEIGHBOURS * f32::from(are_all)
    }

    /// Whether two items are one thing to a node: a screen under two routes, a route in two versions
    /// of an API, a route under the methods that the title names or that both mean an update, or an
    /// endpoint and the one that only passes its requests on to it.
    fn are_one(&self, node: usize, one: usize, other: usize) -> bool {
        let (seeker, app) = (&self.seekers[&node], |it| {
            self.links.index.found(self.links.item(it)).map(|it| &it.app)
        });
        let [a, b] = [one, other].map(|it| &self.catalogs[&seeker.species].names[&it]);
        let is_alike = match seeker.species {
            Species::View => {
                let place = |it| self.links.item(it).places[0];
                !self.targets[one].is_empty()
                    && self.targets[one] == self.targets[other]
                    && a.is_detail == b.is_detail
                    && (parameters(a) == parameters(b) || place(one) == place(other))
                    && a.last().map(|it| &it.stem) == b.last().map(|it| &it.stem)
            }
            _ => {
                let are_updates =
                    [a, b].iter().all(|it| matches!(it.method.as_deref(), Some("put" | "patch")));
                let are_versions = a.method == b.method && unversioned(a).eq(unversioned(b));
                a.route.is_some()
                    && (are_versions
                        || (a.route == b.route && (seeker.claim.methods.len() > 1 || are_updates)))
            }
        };
        let passes_on = |from: usize, to: usize| {
            seeker.species == Species::ApiEndpoint && self.targets[from].iter().eq([&to])
        };
        one == other
            || (is_alike && app(one) == app(other))
            || passes_on(one, other)
            || passes_on(other, one)
    }

    /// Says whether there was any.
    pub fn link_the_surest(&mut self, pairs: &[Pair]) -> bool {
        let by_item = pairs.iter().into_group_map_by(|it| it.item);
        let mut sure = Vec::new();
        for own in pairs.chunk_by(|a, b| a.node == b.node) {
            for (rank, pair) in
                own.iter().enumerate().filter(|it| it.1.may_be_sure && it.1.score >= SURE[1].0)
            {
                let (same, rivals): (Vec<&Pair>, Vec<&Pair>) = own
                    .iter()
                    .filter(|it| it.item == pair.item || !self.are_apart(it.item, pair.item))
                    .partition(|it| self.are_one(pair.node, it.item, pair.item));
                let others =
                    same.iter().flat_map(|it| &by_item[&it.item]).filter(|it| it.node != pair.node);
                let lead =
                    pair.score - rivals.iter().chain(others).map(|it| it.score).fold(0.0, f32::max);
                if SURE.iter().any(|&(least, margin)| pair.score >= least && lead >= margin) {
                    sure.push((own[rank], same.iter().map(|it| it.item).collect_vec()));
                }
            }
        }
        let best = sure.iter().map(|it| it.0.score).fold(0.0, f32::max);
        let mut linked = HashSet::default();
        for (pair, items) in sure.into_iter().filter(|it| it.0.score >= best - BAND) {
            if items.iter().all(|it| !self.sure.contains_key(it)) && linked.insert(pair.node) {
                self.sure.extend(items.iter().map(|&item| (item, pair.node)));
                self.held[pair.node].extend(items);
            }
        }
        !linked.is_empty()
    }
}

fn parameters(name: &Name) -> usize {
    name.route.iter().flat_map(|it| it.matches('\0')).count()
}

/// The segments of a route, apart from one such as `v2`.
fn unversioned(name: &Name) -> impl Iterator<Item = &str> {
    let is_version = |it: &str| it.strip_prefix('v').is_some_and(|it| it.parse::<u8>().is_ok());
    name.route.iter().flat_map(|it| it.split('/')).filter(move |it| !is_version(it))
}

/// The one product that an item's app is named after, as `apps/admin` is.
pub(in crate::code) fn product_of_app<'a>(links: &Links<'a>, item: usize) -> Option<&'a str> {
    let folder = links.index.found(links.item(item))?.app.rsplit('/').next()?;
    let is_named =
        |id: &&str| folder.split(['-', '_']).any(|it| it.eq_ignore_ascii_case(id)) || folder == *id;
    links.graph.project().products().into_keys().filter(is_named).exactly_one().ok()
}
