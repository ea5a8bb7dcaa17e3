//! How well a node's words and links fit an item. The weights were chosen on the maps in
//! `benches/maps`, and a plain match scores about 1.

use foldhash::HashMap;
use itertools::Itertools;

use super::items::{self, Catalog, Name};
use super::mentions::{self, Mentions};
use super::words::{self, Action, Bag, Term};
use crate::code::names;
use crate::model::{Node, Species};

/// For the share of the title that the item's name has, and for the share of the name that the title has.
const TITLE_IN_NAME: f32 = 0.4;
const NAME_IN_TITLE: f32 = 0.35;
const LAST_WORD: f32 = 0.12;
const SAME_WORDS: f32 = 0.15;
/// Against each word of the name that the node lacks.
const UNEXPLAINED_WORD: f32 = 0.04;
/// How much a word counts in a description or in the code, where one in a title or a name counts 1.
const IN_DESCRIPTION: f32 = 0.4;
const IN_CODE: f32 = 0.6;
const TITLE_IN_CODE: f32 = 0.2;
const DESCRIPTION_IN_CODE: f32 = 0.3;
const NUMBER: f32 = 0.1;
const ACTION: f32 = 0.2;
const JUNCTION: f32 = 0.15;
const NAMED: f32 = 0.7;
const LINKED: f32 = 1.0;
/// The least for a link, even if it covers many items.
const AMONG_LINKED: f32 = 0.25;

/// What a node says of itself.
pub(super) struct Claim {
    species: Species,
    title: Vec<Term>,
    title_bag: Bag,
    description: Vec<Term>,
    description_bag: Bag,
    actions: Vec<Action>,
    has_plain_verb: bool,
    /// Whether its title says that it is about one thing, or about all.
    is_detail: Option<bool>,
    /// If its title is a request, as `GET/POST /orders` is, the methods and the route's key.
    pub methods: Vec<String>,
    route: Option<String>,
    /// Its title is written as code, as `RPC send_gift` is.
    is_identifier: bool,
    named: HashMap<usize, f32>,
    linked: HashMap<usize, f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub score: f32,
    /// The title and the name have just the same words.
    pub has_same_words: bool,
    /// The title spells another route or name, or says that it does something else, so only a person can tell.
    pub is_contradicted: bool,
    pub is_linked: bool,
    /// The title has a word of the name, other than a plain verb, or the node points at the item.
    pub is_direct: bool,
}

impl Claim {
    pub fn new(
        position: usize,
        node: &Node,
        species: Species,
        catalog: &Catalog,
        mentions: &Mentions,
    ) -> Self {
        let (first, rest) = node.title().split_once(' ').unwrap_or_default();
        let methods = if rest.starts_with('/') { mentions::methods(first) } else { Vec::new() };
        let title = if methods.is_empty() { node.title() } else { rest };
        let route = title.split(' ').next().filter(|it| it.starts_with('/'));
        let words = match route {
            Some(route) => {
                items::literal_parts(route).flat_map(|it| words::split_for(species, it)).collect()
            }
            None => words::split_for(species, title),
        };
        let description = words::split(node.description().unwrap_or_default());
        let (first, last) = (words.first().map_or("", |it| it), words.last().map_or("", |it| it));

        let mut terms = Term::all(&words);
        let mut actions = if route.is_none() && words.len() > 1 {
            words::actions(first).to_vec()
        } else {
            Vec::new()
        };
        if species == Species::ApiEndpoint {
            if !actions.is_empty() {
                terms.retain(|it| {
                    it.word != first || (first == "search" && catalog.in_names.has(it))
                });
            }
            // People "get" what the code has to create first, and their description says so.
            let described = description.first().map_or(&[][..], |it| words::actions(it));
            if actions.len() > 1 && described.len() == 1 && actions.contains(&described[0]) {
                actions = described.to_vec();
            } else if route.is_none() && (actions.is_empty() || first == "get") {
                actions.extend([described, words::implied_actions(first)].concat());
            }
        }
        let is_kind = |it: &Term| {
            it.stem == "detail"
                || (species == Species::View && it.stem == "list" && !catalog.in_names.has(it))
        };
        if !terms.iter().all(is_kind) {
            terms.retain(|it| !is_kind(it));
        }
        let is_detail = if let Some(route) = route {
            Some(items::ends_in_parameter(route))
        } else if words.iter().any(|it| it.starts_with("detail")) {
            Some(true)
        } else if ["list", "search", "all", "my", "manage", "browse"].contains(&first)
            || ["management", "administration", "directory", "index"].contains(&last)
            || (last == "list" && terms.last().is_none_or(|it| it.word != last))
            || (species == Species::ApiEndpoint
                && !actions.is_empty()
                && actions.iter().all(|it| *it == Action::Create))
        {
            Some(false)
        } else {
            None
        };
        let title_bag = Bag::of_phrase(&words);
        Self {
            species,
            title: terms,
            description: Term::all(&description)
                .into_iter()
                .unique_by(|it| it.stem.clone())
                .collect(),
            description_bag: Bag::of_phrase(&description),
            title_bag,
            actions,
            has_plain_verb: !words::actions(first).is_empty(),
            is_detail,
            methods,
            is_identifier: route.is_none() && title.contains('_'),
            route: route.map(|it| names::key(species, it)),
            named: mentions.named(&format!("{}\n{}", node.title(), mentions::texts(node)), catalog),
            linked: mentions.linked(position),
        }
    }

    /// The items that anything of it points at, some perhaps twice.
    pub fn candidates(&self, catalog: &Catalog) -> Vec<usize> {
        let pointed = self.named.keys().chain(self.linked.keys()).copied();
        pointed.chain(catalog.sharing(self.title.iter().chain(&self.description))).collect()
    }

    /// There is none if the title names other methods than the item has.
    pub fn likeness(&self, item: usize, catalog: &Catalog) -> Option<Likeness> {
        let name = &catalog.names[&item];
        if !mentions::has_method(&self.methods, name.method.as_deref()) {
            return None;
        }
        let has_same_words = !self.title.is_empty()
            && self.title.iter().all(|it| it.is_in(&name.bag))
            && !self
                .title
                .iter()
                .any(|it| name.terms.iter().any(|(other, _)| it.is_other_form_of(other)))
            && name.terms.iter().all(|(it, _)| it.is_in(&self.title_bag));
        let linked = self.linked.get(&item);
        let has_route = |own: &String| {
            name.route.as_ref().is_some_and(|it| it == own || it.ends_with(&format!("/{own}")))
        };
        let score = self.by_title(name, catalog.code.get(&item), catalog)
            + self.by_name(name, catalog)
            + self.by_form(name, catalog)
            + SAME_WORDS * f32::from(has_same_words)
            + NAMED * self.named.get(&item).unwrap_or(&0.0)
            + linked.map_or(0.0, |share| AMONG_LINKED.max(LINKED * share));
        Some(Likeness {
            score,
            has_same_words,
            is_contradicted: linked.is_none()
                && (self.route.as_ref().is_some_and(|it| !has_route(it))
                    || (self.is_identifier && !has_same_words && !self.named.contains_key(&item))
                    || self.does_otherwise(name)),
            is_linked: linked.is_some(),
            is_direct: linked.is_some()
                || self.named.contains_key(&item)
                || self.title.iter().any(|it| {
                    (has_same_words || words::actions(&it.word).is_empty())
                        && it.share_in(&name.bag) > 0.0
                }),
        })
    }

    /// How much of what the node says the item's name and code have. Rare words count most.
    fn by_title(&self, name: &Name, code: Option<&Bag>, catalog: &Catalog) -> f32 {
        let in_code = |term: &Term| {
            if code.is_some_and(|it| term.is_in(it)) { catalog.in_code.rarity(term) } else { 0.0 }
        };
        let (mut found, mut whole) = (0.0, f32::EPSILON);
        for term in &self.title {
            let weight =
                if catalog.in_names.has(term) { 0.3 + catalog.in_names.rarity(term) } else { 0.6 };
            let instead = code.map_or(0.0, |it| term.share_in(it))
                * (0.3 + catalog.in_code.rarity(term)).min(1.0);
            let share = term.share_in(&name.bag).max(IN_CODE * instead);
            found += weight * (TITLE_IN_NAME * share + TITLE_IN_CODE * in_code(term));
            whole += weight;
        }
        let described: f32 =
            self.description.iter().filter(|it| !it.is_in(&self.title_bag)).map(in_code).sum();
        found / whole + DESCRIPTION_IN_CODE * (described / 2.5).min(1.0)
    }

    /// How much of the item's name the node has.
    fn by_name(&self, name: &Name, catalog: &Catalog) -> f32 {
        let share = |term: &Term| {
            term.share_in(&self.title_bag)
                .max(IN_DESCRIPTION * term.share_in(&self.description_bag))
        };
        let (mut found, mut whole, mut unexplained) = (0.0, f32::EPSILON, 0.0);
        for (term, weight) in &name.terms {
            let (weight, share) = (weight * (0.3 + catalog.in_names.rarity(term)), share(term));
            found += weight * share;
            whole += weight;
            if share == 0.0 {
                unexplained += weight;
            }
        }
        NAME_IN_TITLE * found / whole + LAST_WORD * name.last().map_or(0.0, share)
            - UNEXPLAINED_WORD * unexplained
    }

    /// Whether both are about one thing or about all, and whether they do the same with it.
    fn by_form(&self, name: &Name, catalog: &Catalog) -> f32 {
        let own_word =
            || self.title.iter().rfind(|it| name.last().is_some_and(|last| it.is_like(last)));
        // Of `/dashboard` and `/dashboard/{section}`, "Dashboard" is the first.
        let is_uncounted = catalog.has_counterpart(name)
            && name.last().is_some_and(|it| !words::is_plural(&it.word));
        let is_detail =
            self.is_detail.or_else(|| Some(!words::is_plural(&own_word()?.word) && !is_uncounted));
        let has_number = catalog.has_counterpart(name)
            || (self.species == Species::View && (name.is_detail || name.route.is_none()));
        let number = match is_detail {
            // To save is to add to all of them, or to change one.
            _ if self.actions == [Action::Create, Action::Update] => 0.0,
            Some(own) if has_number && own == name.is_detail => NUMBER / 2.0,
            Some(_) if has_number => -NUMBER,
            _ => 0.0,
        };
        match self.species {
            Species::ApiEndpoint => number + ACTION * self.agreement(name),
            Species::View if self.does_otherwise(name) => number - ACTION,
            Species::View => number,
            _ if name.is_junction => -JUNCTION,
            _ => NUMBER / 2.0,
        }
    }

    /// "Add a site" is a form or a dialog, and not the site's own screen.
    fn does_otherwise(&self, name: &Name) -> bool {
        let has_verb = || self.title.first().is_some_and(|it| it.share_in(&name.bag) > 0.0);
        match self.species {
            Species::View => self.actions == [Action::Create] && !has_verb(),
            Species::ApiEndpoint if self.actions.is_empty() && has_verb() => false,
            Species::ApiEndpoint => self.route.is_none() && self.agreement(name) < 0.0,
            _ => false,
        }
    }

    /// The title's first word, unless that is a plain verb.
    fn own_verb(&self) -> Option<&Term> {
        if self.has_plain_verb { None } else { self.title.first() }
    }

    /// A verb of its own, such as "reset", is seldom a plain read or deletion.
    fn agreement(&self, name: &Name) -> f32 {
        let actions = name.actions;
        match (&self.actions[..], actions) {
            _ if !self.methods.is_empty() => 0.5,
            (_, []) if self.own_verb().is_some_and(|it| it.is_in(&name.bag)) => 0.75,
            (own, _)
                if self
                    .own_verb()
                    .is_some_and(|it| name.last().is_some_and(|last| it.is_like(last))) =>
            {
                if own.iter().any(|it| actions.contains(it)) { 0.75 } else { 0.25 }
            }
            ([], [Action::Read] | [Action::Delete]) => -0.5,
            ([], _) => 0.25,
            (_, []) => 0.0,
            (own, _) if own.iter().any(|it| actions.contains(it)) => 0.5,
            _ => -1.5,
        }
    }
}
