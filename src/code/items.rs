//! The items: what the stacks and a team's own rules find, as one list.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::matches::Match;
use super::paths::{METHODS, is_method};
use super::reading::{Found, Place, Reading};
use super::{Files, Finders, names};
use crate::model::Species;

const LINES_OF_A_ROUTE: usize = 6;

/// A screen, an endpoint or a table. Finds with the same species, file and key are one item.
pub(super) struct Item {
    pub species: Species,
    /// The file that its node has to cover, if there is one.
    pub file: Option<usize>,
    /// The key of the name that its node has to answer to, if there is one.
    pub key: Option<String>,
    pub name: String,
    pub origin: Origin,
    /// There is at least one.
    pub places: Vec<Lines>,
    /// The map says that it needs no node, or doesn't store its stack.
    pub is_ignored: bool,
    /// The stacks' items that have this one's name, or in whose lines a rule found it. They are the same thing.
    pub twins: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// By its position among the rules.
    Rule(usize),
    /// By its position among the reading's items.
    Stack(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lines {
    pub file: usize,
    /// The first and the last. Without them, it is the whole file.
    pub range: Option<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Items {
    pub all: Vec<Item>,
    /// By each of the reading's items, its position here.
    pub of_reading: Vec<usize>,
    /// By the items at its ends, the position of one of the reading's wires.
    pub wires: HashMap<(usize, usize), usize>,
    /// By species and the letters of their key, the positions of the items in the order of their
    /// files. Those that need no file come first.
    groups: HashMap<(Species, Option<String>), Vec<usize>>,
    species: HashSet<Species>,
}

impl Items {
    /// `matches` come with their files, in order.
    pub fn new<'a>(
        finders: &Finders,
        files: &Files,
        reading: &Reading,
        matches: impl Iterator<Item = (usize, &'a Match)>,
    ) -> Self {
        let mut items = Self::default();
        items.add_found(finders, files, reading);
        let mut by_file: HashMap<usize, Vec<usize>> = HashMap::default();
        let mut by_key: HashMap<_, Vec<usize>> = HashMap::default();
        for (position, item) in items.all.iter().enumerate().filter(|(_, it)| !it.is_ignored) {
            by_key.entry((item.species, item.key.clone())).or_default().push(position);
            for file in item.places.iter().map(|it| it.file).unique() {
                by_file.entry(file).or_default().push(position);
            }
        }
        let mut routings: HashMap<&str, BTreeMap<usize, Vec<usize>>> = HashMap::default();
        for (hop, screen) in &reading.routings {
            let screen = items.of_reading[*screen];
            if !items.all[screen].is_ignored {
                routings
                    .entry(&hop.path)
                    .or_default()
                    .entry(hop.line as usize)
                    .or_default()
                    .push(screen);
            }
        }
        let first_of_rules = items.all.len();
        items.add_matches(finders, matches);
        let (found, matched) = items.all.split_at_mut(first_of_rules);
        let screens =
            matched.iter().filter(|it| it.species == Species::View).flat_map(|it| &it.places);
        let named: BTreeSet<(usize, usize)> =
            screens.filter_map(|it| Some((it.file, it.range?.0))).collect();
        for item in matched {
            let nearby = item.places.iter().filter_map(|it| by_file.get(&it.file)).flatten();
            item.twins = nearby.copied().filter(|&it| item.lies_in(&found[it])).collect();
            if item.file.is_none() && item.twins.is_empty() {
                item.twins
                    .extend(by_key.get(&(item.species, item.key.clone())).into_iter().flatten());
            }
            if item.species == Species::View && item.twins.is_empty() {
                // A rule finds a screen where a router names it, in a route that starts just above
                // and has named no other yet.
                let routed = |place: &Lines| {
                    let (line, _) = place.range?;
                    let own = routings.get(&*files.paths()[place.file])?;
                    let (&start, screens) =
                        own.range(line.saturating_sub(LINES_OF_A_ROUTE)..=line).next_back()?;
                    if named.range((place.file, start)..(place.file, line)).next().is_none() {
                        Some(screens)
                    } else {
                        None
                    }
                };
                item.twins = item.places.iter().filter_map(routed).flatten().copied().collect();
            }
        }
        for (position, item) in items.all.iter().enumerate() {
            let group = (item.species, item.key.as_deref().map(names::letters));
            items.groups.entry(group).or_default().push(position);
            items.species.insert(item.species);
        }
        for group in items.groups.values_mut() {
            group.sort_by_key(|&item| items.all[item].file);
        }
        items
    }

    /// Where two apps have an item of one name, each one's node also has to cover its file.
    fn add_found(&mut self, finders: &Finders, files: &Files, reading: &Reading) {
        let keys: Vec<String> =
            reading.items.iter().map(|it| names::key(it.kind.into(), &it.name)).collect();
        let mut apps: HashMap<_, HashSet<&str>> = HashMap::default();
        for (found, key) in reading.items.iter().zip(&keys) {
            apps.entry((found.kind, key)).or_default().insert(&found.app);
        }
        let ignored = finders.stacks.iter().flat_map(|it| &it.ignore);
        let ignored: HashSet<(Species, String)> =
            ignored.flat_map(|name| super::SPECIES.map(|it| (it, names::key(it, name)))).collect();
        let mut positions = HashMap::default();
        for (at, (found, key)) in reading.items.iter().zip(&keys).enumerate() {
            let (species, places) = (found.kind.into(), lines_of(found, files));
            let position =
                *positions.entry((found.kind, key, &found.app)).or_insert(self.all.len());
            if position == self.all.len() {
                self.all.push(Item {
                    species,
                    file: if apps[&(found.kind, key)].len() > 1 {
                        places.first().map(|it| it.file)
                    } else {
                        None
                    },
                    key: Some(key.clone()),
                    name: found.name.clone(),
                    origin: Origin::Stack(at),
                    places: Vec::new(),
                    is_ignored: !finders.includes(found)
                        || ignored.contains(&(species, key.clone())),
                    twins: Vec::new(),
                });
            }
            self.all[position].places.extend(places);
            self.of_reading.push(position);
        }
        for (at, wire) in reading.wires.iter().enumerate().rev() {
            self.wires.insert((self.of_reading[wire.source], self.of_reading[wire.target]), at);
        }
    }

    fn add_matches<'a>(
        &mut self,
        finders: &Finders,
        matches: impl Iterator<Item = (usize, &'a Match)>,
    ) {
        let mut ignored: HashMap<Species, HashSet<String>> = HashMap::default();
        for rule in &finders.rules {
            let keys = rule.ignore.iter().map(|name| names::key(rule.species, name));
            ignored.entry(rule.species).or_default().extend(keys);
        }
        let mut positions = HashMap::default();
        for (place, found) in matches {
            let rule = &finders.rules[found.rule];
            let (file, key) = match rule.pattern {
                None => (Some(place), None),
                Some(_) if rule.per_file => (Some(place), Some(&found.key)),
                Some(_) => (None, Some(&found.key)),
            };
            let position = *positions.entry((rule.species, file, key)).or_insert(self.all.len());
            if position == self.all.len() {
                self.all.push(Item {
                    species: rule.species,
                    file,
                    key: key.cloned(),
                    name: found.name.clone(),
                    origin: Origin::Rule(found.rule),
                    places: Vec::new(),
                    is_ignored: ignored[&rule.species].contains(&found.key),
                    twins: Vec::new(),
                });
            }
            self.all[position]
                .places
                .push(Lines { file: place, range: found.line.map(|it| (it, it)) });
        }
    }

    pub fn has(&self, species: Species) -> bool {
        self.species.contains(&species)
    }

    /// The items whose keys have the letters of this one or, without a key, those that are files.
    pub fn group(&self, species: Species, key: Option<&str>) -> &[usize] {
        self.groups.get(&(species, key.map(names::letters))).map_or(&[], Vec::as_slice)
    }

    /// Those of a group that need this file, or that need none.
    pub fn in_file<'a>(&self, group: &'a [usize], file: Option<usize>) -> &'a [usize] {
        let rest = &group[group.partition_point(|&item| self.all[item].file < file)..];
        &rest[..rest.partition_point(|&item| self.all[item].file == file)]
    }

    /// Those of a group that need one of these files. It goes through the shorter of the two lists.
    pub fn in_files(&self, group: &[usize], files: &[usize]) -> Vec<usize> {
        if files.len() < group.len() {
            return files.iter().flat_map(|&it| self.in_file(group, Some(it))).copied().collect();
        }
        let is_there = |file: usize| files.binary_search(&file).is_ok();
        group.iter().copied().filter(|&item| self.all[item].file.is_some_and(is_there)).collect()
    }
}

fn lines_of(found: &Found, files: &Files) -> Vec<Lines> {
    let lines = |place: &Place| Lines {
        file: files.position(&place.path).unwrap_or_default(),
        range: Some((place.first_line as usize, place.last_line.max(place.first_line) as usize)),
    };
    found.places.iter().map(lines).collect()
}

impl Item {
    pub fn line(&self) -> Option<usize> {
        self.places[0].range.map(|(first, _)| first)
    }

    pub fn is_of_stack(&self) -> bool {
        matches!(self.origin, Origin::Stack(_))
    }

    /// Whether a stack's item is where a rule found this one, and has one of its methods if it names
    /// any. A name that is only a method belongs to a file that is routed as a whole.
    fn lies_in(&self, other: &Self) -> bool {
        // A controller's action may be called `all` or `delete`.
        let is_action = self.name.chars().all(char::is_lowercase);
        let methods = || self.name.split(' ').filter(|word| is_method(word) && !is_action);
        let has_method = |method: &str| {
            other.name.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(method))
        };
        let is_whole_file = METHODS.contains(&&*self.name);
        let is_within = |own: &Lines, other: &Lines| match (own.range, other.range) {
            _ if own.file != other.file => false,
            (Some((line, _)), Some((first, last))) => {
                is_whole_file || (first..=last).contains(&line)
            }
            _ => true,
        };
        self.species == other.species
            && (methods().next().is_none() || methods().any(has_method))
            && self.places.iter().any(|own| other.places.iter().any(|it| is_within(own, it)))
    }
}
