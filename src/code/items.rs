//! From the facts of all files to items.

use foldhash::{HashMap, HashSet};

use super::extract::Fact;
use super::names;
use crate::model::Species;
use crate::model::code_link::CodeRule;

/// A screen, an endpoint or a table. Facts with the same species, file and key are one item.
pub(super) struct Item {
    pub species: Species,
    /// The file that its node has to cover, if there is one.
    pub file: Option<usize>,
    /// The key of the name that its node has to answer to, if there is one.
    pub key: Option<String>,
    /// The name and the rule of its first place.
    pub name: String,
    pub rule: usize,
    /// Each as a file and a line. There is at least one.
    pub places: Vec<(usize, Option<usize>)>,
    /// A rule says that it needs no node.
    pub is_ignored: bool,
}

#[derive(Default)]
pub(super) struct Items {
    pub all: Vec<Item>,
    /// By species and the letters of their key, the positions of the items in the order of their
    /// files. Those that need no file come first.
    groups: HashMap<(Species, Option<String>), Vec<usize>>,
    species: HashSet<Species>,
}

impl Items {
    /// `facts` come with their files, in order.
    pub fn resolve<'a>(rules: &[CodeRule], facts: impl Iterator<Item = (usize, &'a Fact)>) -> Self {
        let mut ignored: HashMap<Species, HashSet<String>> = HashMap::default();
        for rule in rules {
            let keys = rule.ignore.iter().map(|name| names::key(rule.species, name));
            ignored.entry(rule.species).or_default().extend(keys);
        }
        let (mut items, mut positions) = (Self::default(), HashMap::default());
        for (place, fact) in facts {
            let rule = &rules[fact.rule];
            let (file, key) = match rule.pattern {
                None => (Some(place), None),
                Some(_) if rule.per_file => (Some(place), Some(&fact.key)),
                Some(_) => (None, Some(&fact.key)),
            };
            let position = *positions.entry((rule.species, file, key)).or_insert(items.all.len());
            if position == items.all.len() {
                let group = (rule.species, key.map(|key| names::letters(key)));
                items.groups.entry(group).or_default().push(position);
                items.species.insert(rule.species);
                items.all.push(Item {
                    species: rule.species,
                    file,
                    key: key.cloned(),
                    name: fact.name.clone(),
                    rule: fact.rule,
                    places: Vec::new(),
                    is_ignored: ignored[&rule.species].contains(&fact.key),
                });
            }
            items.all[position].places.push((place, fact.line));
        }
        for group in items.groups.values_mut() {
            group.sort_by_key(|&item| items.all[item].file);
        }
        items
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
