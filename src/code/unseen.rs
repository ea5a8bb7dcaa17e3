//! The code that is not at hand or could not be read, and is therefore never taken to be gone.

use foldhash::HashSet;

use super::files::{GLOB_SYNTAX, tidied};
use super::link::Links;
use super::{Files, Index};
use crate::model::code_link::CodeRule;
use crate::model::{Species, pattern};

/// A syntax error may hide the items of its own file.
pub(super) fn has_unread_file(links: &Links, node: usize) -> bool {
    let index = links.index;
    !index.reading.unread.is_empty()
        && links.code[node].files().any(|it| index.is_unread(index.path(it)))
}

/// The submodule that an entry leads into, if its files are not at hand.
pub(super) fn absent_folder<'a>(index: &'a Index, entry: &str) -> Option<&'a str> {
    let entry = tidied(entry) + "/";
    index.absent_folders.iter().map(String::as_str).find(|it| entry.starts_with(&format!("{it}/")))
}

/// Each file or submodule that a rule could not search, with the rule's species.
fn unsearched(index: &Index) -> impl Iterator<Item = (&str, Species)> {
    let folders = index.finders.rules.iter().flat_map(move |rule| {
        rule.paths
            .iter()
            .filter_map(move |entry| Some((absent_folder(index, entry)?, rule.species)))
    });
    index.unread().map(|(path, rule)| (path, rule.species)).chain(folders)
}

/// The species of which some items may have gone unseen, in an unread file, or by a rule or a
/// stack that can't be used.
pub(super) fn in_doubt(index: &Index) -> HashSet<Species> {
    let unusable =
        index.finders.rules.iter().filter(|rule| rule.compile().is_err()).map(|rule| rule.species);
    let hidden =
        index.reading.blind_spots.iter().flat_map(|it| &it.hides).map(|it| Species::from(*it));
    let lacks_stack = index.finders.stacks.iter().any(|it| index.reading.stack(&it.id).is_none());
    let lacks_files = index
        .finders
        .stacks
        .iter()
        .flat_map(|it| &it.apps)
        .any(|app| absent_folder(index, app).is_some());
    let all = if lacks_stack || lacks_files { &super::SPECIES[..] } else { &[] };
    unsearched(index)
        .map(|(_, species)| species)
        .chain(unusable)
        .chain(hidden)
        .chain(all.iter().copied())
        .collect()
}

/// The submodules whose files are not at hand, and that the stacks would read.
pub(super) fn unlisted_folders(index: &Index) -> impl Iterator<Item = &str> {
    let is_left_out =
        |folder: &str| index.finders.stacks.iter().flat_map(|it| &it.ignore).any(|it| it == folder);
    let folders = index.absent_folders.iter().map(String::as_str);
    folders.filter(move |it| !index.finders.stacks.is_empty() && is_read(it) && !is_left_out(it))
}

#[cfg(feature = "reader")]
fn is_read(folder: &str) -> bool {
    super::extract::selection::is_product(&format!("{folder}/file"))
}

#[cfg(not(feature = "reader"))]
fn is_read(_: &str) -> bool {
    false
}

/// Each submodule that is not at hand, with each species that a stack or a rule would look for in it.
fn unlisted(index: &Index) -> impl Iterator<Item = (&str, Species)> {
    let of_stacks = unlisted_folders(index)
        .flat_map(move |folder| index.species_of_stacks().map(move |it| (folder, it)));
    let of_rules = index.absent_folders.iter().flat_map(move |folder| {
        let rules = index.finders.rules.iter().filter(move |rule| looks_into(rule, folder));
        rules.map(move |rule| (folder.as_str(), rule.species))
    });
    of_stacks.chain(of_rules)
}

/// A node of these species that links no file may have its code in such a submodule.
pub(super) fn unlisted_species(index: &Index) -> HashSet<Species> {
    unlisted(index).map(|(_, species)| species).collect()
}

fn looks_into(rule: &CodeRule, folder: &str) -> bool {
    // A name that no glob spells stands for all the files.
    let any_file = Files::new(vec![format!("{folder}/\u{1}/\u{1}")]);
    rule.paths.iter().any(|entry| may_cover(entry, folder))
        && rule.exclude.iter().all(|entry| any_file.covered(entry).is_empty())
}

/// Whether an entry could cover a file below a folder.
fn may_cover(entry: &str, folder: &str) -> bool {
    let entry = tidied(entry);
    let mut segments = entry.split('/').filter(|it| !it.is_empty());
    for name in folder.split('/') {
        let Some(segment) = segments.next() else { return !entry.contains(GLOB_SYNTAX) };
        // Braces may hold a slash, and then their segment is no glob by itself.
        match pattern::glob(segment) {
            _ if segment == name => {}
            Ok(glob) if segment != "**" && !glob.is_match(name) => return false,
            Ok(_) if segment != "**" => {}
            _ => return true,
        }
    }
    segments.next().is_some() || !entry.contains(GLOB_SYNTAX)
}

/// The files and submodules that a stack, a rule or a link needs, and that could not be read whole.
pub(super) fn not_checked(links: &Links) -> Files {
    let entries = links.code.iter().flat_map(|code| code.dead_entries());
    let linked = entries.filter_map(|entry| absent_folder(links.index, entry));
    let unseen = unsearched(links.index).chain(unlisted(links.index)).map(|(path, _)| path);
    Files::new(unseen.chain(linked).map(str::to_owned).collect())
}
