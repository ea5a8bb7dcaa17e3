//! How well a node's words and links fit an item.

use compact_str::CompactString;
use foldhash::HashMap;
use itertools::Itertools;

use super::catalog::{Catalog, Frequencies};
use super::mentions::{self, Mentions};
use super::name::{self, Name};
use super::weights;
use super::wording::Wording;
use super::words::{self, Action, Bag, Term};
use crate::code::names;
use crate::model::{Node, Species};

/// How much a word counts in a description or in the code, where one in a title or a name counts 1.
const IN_DESCRIPTION: f32 = 0.4;
const IN_CODE: f32 = 0.6;

/// What a node says of itself.
pub(super) struct Claim {
    species: Species,
    words: Vec<CompactString>,
    title: Vec<Term>,
    title_bag: Bag,
    /// Without the words of the title.
    description: Vec<Term>,
    description_bag: Bag,
    /// The titles of its neighbours.
    context: Vec<Term>,
    context_bag: Bag,
    actions: Vec<Action>,
    has_plain_verb: bool,
    /// Its title starts with a verb such as "list".
    is_listing: bool,
    is_dialog: bool,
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
}

impl Claim {
    pub fn new(
        position: usize,
        node: &Node,
        species: Species,
        context: &str,
        catalog: &Catalog,
        mentions: &Mentions,
    ) -> Self {
        let (first, rest) = node.title().split_once(' ').unwrap_or_default();
        let methods = if rest.starts_with('/') { mentions::methods(first) } else { Vec::new() };
        let title = if methods.is_empty() { node.title() } else { rest };
        let route = title.split(' ').next().filter(|it| it.starts_with('/'));
        let words = match route {
            Some(route) => {
                name::literal_parts(route).flat_map(|it| words::split_for(species, it)).collect()
            }
            None => words::split_for(species, title),
        };
        let description = words::split(node.description().unwrap_or_default());
        let (first, last) = (words.first().map_or("", |it| it), words.last().map_or("", |it| it));

        let mut terms = Term::all(&words);
        let mut actions = if route.is_none() && words.len() > 1 {
            words::actions(if first == "setup" && species == Species::ApiEndpoint {
                "create"
            } else {
                first
            })
            .to_vec()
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
                if actions.is_empty() {
                    actions.extend(
                        description.iter().take(1).flat_map(|it| words::implied_actions(it)),
                    );
                }
            }
            let others = words.iter().tuple_windows().filter(|(it, _)| *it == "or" || *it == "and");
            actions.extend(others.flat_map(|(_, verb)| words::actions(verb)));
        }
        let is_kind = |it: &Term| {
            it.stem == "detail"
                || (species == Species::View && it.stem == "list" && !catalog.in_names.has(it))
        };
        if !terms.iter().all(is_kind) {
            terms.retain(|it| !is_kind(it));
        }
        let is_detail = if let Some(route) = route {
            Some(name::ends_in_parameter(route))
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
        let (title_bag, context) = (Bag::of_phrase(&words), words::split(context));
        Self {
            species,
            title: terms,
            description: Term::all(&description)
                .into_iter()
                .filter(|it| !it.is_in(&title_bag))
                .unique_by(|it| it.stem.clone())
                .collect(),
            description_bag: Bag::of_phrase(&description),
            context: Term::all(&context),
            context_bag: Bag::of_phrase(&context),
            title_bag,
            actions,
            has_plain_verb: !words::actions(first).is_empty(),
            is_listing: ["list", "search", "browse"].contains(&first),
            is_dialog: ["dialog", "drawer", "menu", "modal", "popup"].contains(&last),
            is_detail,
            methods,
            is_identifier: route.is_none() && title.contains('_'),
            route: route.map(|it| names::key(species, it)),
            named: mentions.named(&format!("{}\n{}", node.title(), mentions::texts(node)), catalog),
            linked: mentions.linked(position),
            words,
        }
    }

    /// The items that anything of it points at, some perhaps twice.
    pub fn candidates(&self, catalog: &Catalog) -> Vec<usize> {
        let pointed = self.named.keys().chain(self.linked.keys()).copied();
        pointed
            .chain(catalog.sharing(self.title.iter().chain(&self.description).chain(&self.context)))
            .collect()
    }

    /// There is none if the title names other methods than the item has.
    pub fn likeness(&self, item: usize, catalog: &Catalog) -> Option<Likeness> {
        let (name, wording) = (&catalog.names[&item], &catalog.wordings[&item]);
        if !mentions::has_method(&self.methods, name.method.as_deref()) {
            return None;
        }
        let is_other_form = |own: &Term| name.terms.iter().any(|(it, _)| own.is_other_form_of(it));
        let has_other_form = self.title.iter().any(is_other_form);
        let least_share = (self.title.iter().map(|it| it.share_in(&name.bag)))
            .chain(name.terms.iter().map(|(it, _)| it.share_in(&self.title_bag)))
            .fold(f32::from(!self.title.is_empty()), f32::min);
        let has_same_stems = least_share >= 1.0;
        let has_same_words = has_same_stems && !has_other_form;
        let has_same_spelling = name.last().is_some_and(|it| self.words.contains(&it.word));
        let is_model = self.species == Species::DataModel;
        let (linked, named) = (self.linked.get(&item), self.named.get(&item));
        let score = self.by_title(name, wording, catalog)
            + self.by_description(wording, catalog)
            + self.by_name(name, wording, catalog)
            + self.by_form(name, catalog)
            + self.by_action(name, wording)
            + weights::SAME_MEANING * f32::from(least_share > 0.0)
            + weights::SAME_TABLE_NAME * f32::from(has_same_stems && is_model)
            + weights::SAME_SPELLING * f32::from(has_same_spelling)
            + weights::OTHER_FORM * f32::from(has_other_form)
            + weights::CROWD * catalog.size().ln()
            + weights::NAMED * named.unwrap_or(&0.0)
            + linked.map_or(0.0, |share| weights::AMONG_LINKED.max(weights::LINKED * share));
        let has_route = |own: &String| {
            name.route.as_ref().is_some_and(|it| it == own || it.ends_with(&format!("/{own}")))
        };
        let is_contradicted = linked.is_none()
            && (self.route.as_ref().is_some_and(|it| !has_route(it))
                || (self.is_identifier && !has_same_words && named.is_none())
                || self.does_otherwise(name));
        Some(Likeness { score, has_same_words, is_contradicted, is_linked: linked.is_some() })
    }

    /// How much of the title the item has.
    fn by_title(&self, name: &Name, wording: &Wording, catalog: &Catalog) -> f32 {
        let (mut score, mut whole, mut share) = (0.0, f32::EPSILON, 1.0);
        for term in &self.title {
            let weight =
                if catalog.in_names.has(term) { 0.3 + catalog.in_names.rarity(term) } else { 0.6 };
            let in_code =
                term.share_in(&wording.code) * (0.3 + catalog.in_code.rarity(term)).min(1.0);
            share = term.share_in(&name.bag).max(term.share_in(&wording.aliases));
            score += weight
                * (weights::TITLE_FOUND * share.max(IN_CODE * in_code)
                    + weights::TITLE_IN_COMMENT
                        * rarity_in(term, &wording.comment, &catalog.in_comments)
                    + weights::TITLE_IN_CALLS * rarity_in(term, &wording.calls, &catalog.in_calls)
                    + weights::TITLE_NEARBY * rarity_in(term, &wording.nearby, &catalog.nearby));
            whole += weight;
        }
        score / whole + weights::LAST_WORD_MISSING * f32::from(share == 0.0)
    }

    /// How much of the description the item has.
    fn by_description(&self, wording: &Wording, catalog: &Catalog) -> f32 {
        let score = |term: &Term| {
            weights::DESCRIPTION_IN_CODE * rarity_in(term, &wording.code, &catalog.in_code)
                + weights::DESCRIPTION_IN_CALLS * rarity_in(term, &wording.calls, &catalog.in_calls)
                + weights::DESCRIPTION_NEARBY * rarity_in(term, &wording.nearby, &catalog.nearby)
        };
        self.description.iter().map(score).sum::<f32>() / (self.description.len() + 1) as f32
    }

    /// How much of the item's name and of its symbol the node has.
    fn by_name(&self, name: &Name, wording: &Wording, catalog: &Catalog) -> f32 {
        let share = |term: &Term| {
            term.share_in(&self.title_bag)
                .max(IN_DESCRIPTION * term.share_in(&self.description_bag))
        };
        let (mut in_title, mut in_context, mut whole) = (0.0, 0.0, f32::EPSILON);
        let mut unexplained = f32::from(name.is_of_all && !self.words.iter().any(|it| it == "all"));
        for (term, weight) in &name.terms {
            let weight = weight * (0.3 + catalog.in_names.rarity(term));
            in_title += weight * term.share_in(&self.title_bag);
            whole += weight;
            if share(term) == 0.0 {
                unexplained += weight;
                in_context += weight * f32::from(term.is_in(&self.context_bag));
            }
        }
        let of_symbol = match &wording.symbol[..] {
            [] => in_title / whole,
            terms => terms.iter().map(share).sum::<f32>() / terms.len() as f32,
        };
        weights::SYMBOL_IN_TITLE * of_symbol
            + weights::NAME_IN_NEIGHBOURS * in_context / whole
            + weights::UNEXPLAINED * unexplained.ln_1p()
    }

    /// Whether both are about one thing or about all.
    fn by_form(&self, name: &Name, catalog: &Catalog) -> f32 {
        let last = name.last();
        let own_word = self.title.iter().rfind(|it| last.is_some_and(|last| it.is_like(last)));
        let ends_in_plural = last.is_some_and(|it| words::is_plural(&it.word));
        let has_counterpart = catalog.has_counterpart(name);
        // Of `/dashboard` and `/dashboard/{section}`, "Dashboard" is the first.
        let is_uncounted = has_counterpart && !ends_in_plural;
        let is_detail =
            self.is_detail.or_else(|| Some(!words::is_plural(&own_word?.word) && !is_uncounted));
        let has_number = has_counterpart
            || (self.species == Species::View && (name.is_detail || name.route.is_none()));
        // To save is to add to all of them, or to change one.
        let is_saving = self.actions == [Action::Create, Action::Update];
        let number = weights::SAME_NUMBER
            * f32::from(has_number && !is_saving && is_detail == Some(name.is_detail));
        match self.species {
            Species::ApiEndpoint if self.route.is_some() => number,
            Species::ApiEndpoint => {
                let reads_many = ends_in_plural && !name.is_detail;
                let is_counted = name.actions == [Action::Read]
                    && (reads_many || name.is_detail || name.route.is_none());
                let is_other =
                    |own: &Term| reads_many != (self.is_listing || words::is_plural(&own.word));
                let has_other_number =
                    is_counted && own_word.or(self.title.last()).is_some_and(is_other);
                number + weights::OTHER_NUMBER * f32::from(has_other_number)
            }
            Species::View => {
                let is_form = last.is_some_and(|it| {
                    matches!(words::actions(&it.word), [Action::Create | Action::Update])
                        && it.share_in(&self.title_bag) == 0.0
                });
                number
                    + weights::DIALOG * f32::from(self.is_dialog || self.lacks_verb(name))
                    + weights::FORM * f32::from(is_form)
                    + weights::DETAIL_SCREEN * f32::from(name.is_detail)
            }
            _ => 0.0,
        }
    }

    /// Whether the node and an endpoint do the same.
    fn by_action(&self, name: &Name, wording: &Wording) -> f32 {
        if self.species != Species::ApiEndpoint || self.route.is_some() {
            return 0.0;
        }
        let verb = if self.has_plain_verb { None } else { self.title.first() };
        let lacks = |bag: &Bag| verb.is_none_or(|it| it.share_in(bag) == 0.0);
        let is_missing = verb.is_some() && lacks(&wording.code) && lacks(&wording.calls);
        let is_unknown = !self.actions.is_empty() && name.actions.is_empty() && lacks(&name.bag);
        let is_unsaid = name.actions == [Action::Delete] && !self.actions.contains(&Action::Delete);
        let is_posted = !self.has_plain_verb && name.method.as_deref() == Some("post");
        let is_other = self.has_other_action(name);
        weights::VERB_MISSING * f32::from(is_missing)
            + weights::UNKNOWN_ACTION * f32::from(is_unknown)
            + weights::UNSAID_DELETION * f32::from(is_unsaid)
            + weights::OWN_VERB_POSTED * f32::from(is_posted)
            + weights::OTHER_ACTION * f32::from(is_other)
            + weights::OTHER_PLAIN_ACTION * f32::from(is_other && self.has_plain_verb)
    }

    fn has_other_action(&self, name: &Name) -> bool {
        !self.actions.is_empty()
            && !name.actions.is_empty()
            && !self.actions.iter().any(|it| name.actions.contains(it))
    }

    fn has_first_word(&self, name: &Name) -> bool {
        self.title.first().is_some_and(|it| it.share_in(&name.bag) > 0.0)
    }

    /// "Add a site" is a form or a dialog, and not the site's own screen.
    fn lacks_verb(&self, name: &Name) -> bool {
        matches!(self.actions[..], [Action::Create | Action::Delete]) && !self.has_first_word(name)
    }

    /// "Create a site" is not `/boards/create`, and "Refresh the feed" is not `GET /feed`.
    fn does_otherwise(&self, name: &Name) -> bool {
        match self.species {
            Species::View => {
                let has_only_verb = !self.actions.is_empty()
                    && self.has_first_word(name)
                    && self.title.len() > 1
                    && name.terms.len() > 1
                    && self.title[1..].iter().all(|it| it.share_in(&name.bag) == 0.0);
                has_only_verb || self.lacks_verb(name)
            }
            Species::ApiEndpoint if self.route.is_some() => false,
            Species::ApiEndpoint if self.actions.is_empty() => {
                matches!(name.actions, [Action::Read | Action::Delete])
                    && !self.has_first_word(name)
            }
            Species::ApiEndpoint => self.has_plain_verb && self.has_other_action(name),
            _ => false,
        }
    }
}

/// How rare a word is in that part of the items' wordings, if this item's has it.
fn rarity_in(term: &Term, bag: &Bag, frequencies: &Frequencies) -> f32 {
    if term.is_in(bag) { frequencies.rarity(term) } else { 0.0 }
}
