//! What the code tells of the items of one species.

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;

use super::words::{self, Action, Bag, Stem, Term};
use crate::code::items::Item;
use crate::code::paths::is_method;
use crate::code::remedy::titles;
use crate::code::{Content, Index, Workspace, matches, names};
use crate::model::Species;

/// The start of an item's code says what it is for.
const MOST_LINES: usize = 600;
/// A word that more items have leads to none of them.
const MOST_BEARERS: usize = 200;
const MOST_USERS: usize = 12;

/// An item's name, taken apart.
pub(super) struct Name {
    /// Each with its weight. The last part says most about what the item is.
    pub terms: Vec<(Term, f32)>,
    pub bag: Bag,
    pub method: Option<String>,
    /// The key of its route, without the method.
    pub route: Option<String>,
    /// It is about one thing, as `/orders/{id}` is, and not about all of them.
    pub is_detail: bool,
    /// Nothing, if neither its method nor its verb says.
    pub actions: &'static [Action],
    /// A table such as `recipes_to_tags`, which people seldom map.
    pub is_junction: bool,
}

impl Name {
    fn of(item: &Item, index: &Index) -> Self {
        let title = titles::title(item, index);
        let name = if item.key.is_none() || item.species == Species::ApiEndpoint {
            &title
        } else {
            &item.name
        };
        let (method, rest) = match name.split_once(' ') {
            Some((method, rest)) if is_method(method) => (Some(method.to_lowercase()), rest),
            _ => (None, name.as_str()),
        };
        let mut is_detail = ends_in_parameter(rest);
        let mut parts: Vec<Vec<CompactString>> =
            if item.species == Species::ApiEndpoint || rest.contains('/') {
                literal_parts(rest).map(|it| words::split_for(item.species, it)).collect()
            } else {
                words::split_for(item.species, rest).into_iter().map(|word| vec![word]).collect()
            };
        let is_junction =
            item.species == Species::DataModel && parts.iter().any(|it| it[..] == ["to"]);
        let mut actions = method.as_deref().map_or(&[][..], words::actions);
        if item.species == Species::ApiEndpoint && matches!(actions, [] | [Action::Create]) {
            actions = actions_of_post(&mut parts, is_detail);
        } else if item.species == Species::View && !rest.contains('/') {
            is_detail = is_about_one(&mut parts);
        }
        let mut terms =
            parts.iter().map(|it| Term::all(it)).filter(|it| !it.is_empty()).collect_vec();
        if terms.is_empty() && item.species == Species::View && !is_detail {
            parts = vec![vec!["home".into()]];
            terms.push(Term::all(&parts[0]));
        }
        let last = terms.pop().into_iter().flatten().map(|it| (it, 2.0));
        Self {
            terms: terms.into_iter().flatten().map(|it| (it, 1.0)).chain(last).collect(),
            bag: Bag::of_phrase(&parts.concat()),
            route: rest.starts_with('/').then(|| names::key(item.species, rest)),
            method,
            is_detail,
            actions,
            is_junction,
        }
    }

    pub fn last(&self) -> Option<&Term> {
        self.terms.last().map(|(term, _)| term)
    }
}

fn is_parameter(segment: &str) -> bool {
    segment.starts_with(['{', ':', '[', '<', '*'])
}

pub(super) fn ends_in_parameter(route: &str) -> bool {
    route.trim_end_matches('/').rsplit('/').next().is_some_and(is_parameter)
}

/// A prefix such as the `u` of `/u/{name}` tells nothing, so it is left out too.
pub(super) fn literal_parts(route: &str) -> impl Iterator<Item = &str> {
    let segments = route.split('/').filter(|it| !is_parameter(it));
    segments.flat_map(|it| it.split('.')).filter(|it| it.len() > 1)
}

/// For a screen that has a name such as `OrderListView`. The words that say which are taken out.
fn is_about_one(parts: &mut Vec<Vec<CompactString>>) -> bool {
    parts.retain(|it| !Term::all(it).is_empty());
    match &parts[..] {
        [_, .., last] if last[0] == "list" || last[0].starts_with("detail") => {
            parts.pop().is_some_and(|it| it[0] != "list")
        }
        _ => parts.last().is_some_and(|it| !words::is_plural(&it[0])),
    }
}

/// A POST or a procedure may do anything. If its last part starts with a plain verb, as `createTag`
/// does, that says what, and is taken out of the name.
fn actions_of_post(parts: &mut [Vec<CompactString>], is_detail: bool) -> &'static [Action] {
    let Some(last) = parts.last_mut().filter(|it| !it.is_empty()) else { return &[] };
    match words::actions(&last[0]) {
        [] if is_detail => &[Action::Create, Action::Update],
        [] if last.len() == 1 && words::is_plural(&last[0]) => &[Action::Create],
        [] => &[],
        _ if last[0] == "search" => &[Action::Read],
        _ => words::actions(&last.remove(0)),
    }
}

/// How many of the items have each word.
#[derive(Default)]
pub(super) struct Frequencies {
    counts: HashMap<Stem, usize>,
    total: usize,
}

impl Frequencies {
    fn of<'a>(bags: impl Iterator<Item = &'a Bag>) -> Self {
        let mut all = Self::default();
        for bag in bags {
            all.total += 1;
            bag.0.iter().for_each(|it| *all.counts.entry(it.clone()).or_default() += 1);
        }
        all
    }

    pub fn has(&self, term: &Term) -> bool {
        self.counts.contains_key(&term.stem)
    }

    /// From near 0, for a word that all have, to 1. A small app is weighed as part of a larger one.
    pub fn rarity(&self, term: &Term) -> f32 {
        let (total, count) =
            (self.total.max(12) as f32, *self.counts.get(&term.stem).unwrap_or(&1));
        (total / count as f32).ln_1p() / total.ln_1p()
    }
}

pub(super) struct Catalog {
    /// By item.
    pub names: HashMap<usize, Name>,
    /// By item, the words of its lines and of its file's name. There are none until they are read.
    pub code: HashMap<usize, Bag>,
    pub in_names: Frequencies,
    pub in_code: Frequencies,
    /// The keys of all the routes.
    routes: HashSet<String>,
    /// By word, the items without a node whose names have it.
    bearers: HashMap<Stem, Vec<usize>>,
    /// The same for the rare words of their code.
    users: HashMap<Stem, Vec<usize>>,
}

impl Catalog {
    pub fn new(index: &Index, species: Species, unmapped: &[usize]) -> Self {
        let all = index.items.all.par_iter().enumerate();
        let own =
            all.filter(|(_, it)| it.species == species && !it.is_ignored && it.twins.is_empty());
        let mut names: HashMap<_, _> = own.map(|(at, item)| (at, Name::of(item, index))).collect();
        let routes: HashSet<String> = names.values().filter_map(|it| it.route.clone()).collect();
        // Beside a `POST /tags/create`, a `POST /tags` lists them.
        for name in names.values_mut().filter(|it| it.actions == [Action::Create]) {
            if name.route.as_ref().is_some_and(|it| routes.contains(&format!("{it}/create"))) {
                name.actions = &[Action::Read];
            }
        }
        let mut bearers: HashMap<Stem, Vec<usize>> = HashMap::default();
        for item in unmapped {
            names[item]
                .bag
                .0
                .iter()
                .for_each(|it| bearers.entry(it.clone()).or_default().push(*item));
        }
        bearers.retain(|_, items| items.len() <= MOST_BEARERS);
        Self {
            in_names: Frequencies::of(names.values().map(|it| &it.bag)),
            routes,
            code: HashMap::default(),
            in_code: Frequencies::default(),
            names,
            bearers,
            users: HashMap::default(),
        }
    }

    /// The first few items without a node whose names have one of these words, or whose code
    /// is among the few that have it.
    pub fn sharing<'a>(&self, terms: impl Iterator<Item = &'a Term>) -> Vec<usize> {
        let lists = terms.flat_map(|term| {
            term.spellings().filter_map(|it| self.bearers.get(it)).chain(self.users.get(&term.stem))
        });
        lists.flatten().copied().unique().take(2 * MOST_BEARERS).collect()
    }

    /// Whether there are both a route for all of its things and a route for one.
    pub fn has_counterpart(&self, name: &Name) -> bool {
        name.route.as_ref().is_some_and(|route| match route.rsplit_once('/') {
            Some((all, _)) if name.is_detail => self.routes.contains(all),
            _ => self.routes.contains(&format!("{route}/\0")),
        })
    }

    /// A screen's headings and a handler's comments are nearer to people's words than a route is.
    /// A file that can't be read only leaves its items with less evidence.
    pub fn read_code(&mut self, index: &Index, unmapped: &[usize], workspace: &dyn Workspace) {
        let Ok(tree) = workspace.files() else { return };
        let place = |item: usize| index.items.all[item].places[0];
        let placed = self
            .names
            .keys()
            .filter_map(|&item| Some((tree.files().position(index.path(place(item).file))?, item)));
        let by_file = placed.into_group_map();
        let (sender, receiver) = std::sync::mpsc::channel();
        _ = tree.read(&by_file.keys().copied().sorted().collect_vec(), &|file, content| {
            let (Content::Whole(bytes) | Content::Part(bytes)) = content;
            let bytes = matches::text(bytes).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let lines = text.lines().collect_vec();
            for &item in &by_file[&file] {
                let (first, last) = place(item).range.unwrap_or((1, usize::MAX));
                let own = lines.iter().take(last).skip(first.saturating_sub(1)).take(MOST_LINES);
                let own = own.copied().filter(|line| line.len() < 1_000);
                let file_name = tree.files().paths()[file].rsplit('/').take(2);
                _ = sender.send((item, Bag::of_code(own.chain(file_name))));
            }
        });
        self.code = receiver.try_iter().collect();
        self.in_code = Frequencies::of(self.code.values());
        for &item in unmapped {
            let words = self.code.get(&item).into_iter().flat_map(|it| &it.0);
            for word in words.filter(|it| self.in_code.counts[*it] <= MOST_USERS) {
                self.users.entry(word.clone()).or_default().push(item);
            }
        }
    }
}
