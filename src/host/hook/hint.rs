//! The hint after an edit: what the edited file implements, and what uses it. It runs after every
//! edit, so it reads the map, that file and the last reading of the code, and neither walks the working
//! tree, nor parses, nor runs git.

use std::path::absolute;

use indexmap::{IndexMap, IndexSet};

use super::text::{DATA_NOTE, listed, named, quote};
use super::{Input, Session};
use crate::checkout::{is_among, relative};
use crate::error::{ErrorKind, Result};
use crate::file::canonical;
use crate::model::args;
use crate::store::discovery::Choice;
use crate::tools::Client;
use crate::tools::hosts::local_path;

const MOST_CHARACTERS: usize = 600;
const MOST_NAMED: usize = 8;
/// The map's errors that are no news to the agent.
pub(super) const KNOWN_ERRORS: &str = "errors.json";

pub(super) fn hint(
    map: &mut Client,
    session: &Session,
    input: &Input,
    choice: &Choice,
) -> Result<Option<String>> {
    let (root, start) = (map.codebase().root()?, choice.folder.clone().unwrap_or_default());
    let inside = |name| relative(&root, &canonical(&absolute(start.join(local_path(name))).ok()?));
    let mut files: Vec<String> = input.edited_files().into_iter().filter_map(inside).collect();
    let own_files = map.codebase().own_files(&root);
    if files.iter().any(|file| is_among(file, &own_files))
        && let Some(errors) = new_errors(map, session, choice)?
    {
        return Ok(Some(errors));
    }
    files.retain(|file| !is_among(file, &own_files) && !session.has_said(file));
    let (mut hinted, mut nodes, mut acceptances) = (Vec::new(), IndexMap::new(), IndexSet::new());
    let (mut screens, mut endpoints) = (IndexMap::new(), IndexMap::new());
    for file in files {
        let found = map.ask(args::GetFileNodes::new(&file))?;
        // A file without nodes is not marked, since a later edit may give it some.
        let has_nodes = found.nodes.len() + found.screens.len() + found.endpoints.len() > 0;
        if has_nodes && session.claim(&file) {
            screens.extend(found.screens);
            endpoints.extend(found.endpoints);
            nodes.extend(found.nodes);
            acceptances.extend(found.acceptances);
            hinted.push(quote(&file, 80));
        }
    }
    let (mut text, verbs) = match &hinted[..] {
        [] => return Ok(None),
        [file] => (format!("On the Arkaik product map, {file}"), [" implements ", " is used by "]),
        [file, rest @ ..] => (
            format!("On the Arkaik product map, {file} and {} more of these files", rest.len()),
            [" implement ", " are used by "],
        ),
    };
    screens.retain(|id, _| !nodes.contains_key(id));
    endpoints.retain(|id, _| !nodes.contains_key(id));
    acceptances.retain(|id| !nodes.contains_key(id));
    let used_by = if nodes.is_empty() { verbs[1] } else { ". Also used by " };
    let mut parts: Vec<(&str, Vec<String>)> = vec![
        (verbs[0], named_or_counted(&nodes, "nodes")),
        (
            used_by,
            [named_or_counted(&screens, "screens"), named_or_counted(&endpoints, "endpoints")]
                .concat(),
        ),
        (
            ". Acceptances that must still hold: ",
            acceptances.iter().map(|id| quote(id, 70)).collect(),
        ),
    ];
    parts.retain(|(_, items)| !items.is_empty());

    let closing = format!("If the behaviour changed, update the map. {DATA_NOTE}");
    for (position, (opening, items)) in parts.iter().enumerate() {
        text += opening;
        let later: usize = parts[position + 1..].iter().map(|it| it.0.len()).sum();
        let room = MOST_CHARACTERS.saturating_sub(text.chars().count() + later + closing.len() + 2);
        text += &listed(items, ", ", room / (parts.len() - position));
    }
    Ok(Some(format!("{text}. {closing}")))
}

/// A few of very many would seem to be the ones that the edit was about.
fn named_or_counted(nodes: &IndexMap<String, String>, what: &str) -> Vec<String> {
    if nodes.len() > MOST_NAMED {
        return vec![format!("{} {what}", nodes.len())];
    }
    nodes.iter().map(named).collect()
}

/// The map's errors that are new since the last look, or since `HEAD` if there was none.
fn new_errors(map: &mut Client, session: &Session, choice: &Choice) -> Result<Option<String>> {
    let errors = match map.ask(args::GetBriefing::new()) {
        Ok(facts) => facts.errors,
        Err(error) if matches!(error.kind(), ErrorKind::MalformedFile | ErrorKind::InvalidMap) => {
            vec![error.message().to_owned()]
        }
        Err(error) => return Err(error),
    };
    let head = Choice { at: Some("HEAD".to_owned()), ..choice.clone() };
    let at_head = || Some(Client::for_hook(head).ok()?.ask(args::GetBriefing::new()).ok()?.errors);
    let known: Vec<String> = session.recall(KNOWN_ERRORS).or_else(at_head).unwrap_or_default();
    let known = IndexSet::<String>::from_iter(known);
    session.remember(KNOWN_ERRORS, &errors);
    let new = errors.iter().filter(|error| !known.contains(*error));
    let new: Vec<String> = new.map(|error| quote(error, 330)).collect();
    if new.is_empty() {
        return Ok(None);
    }
    let opening = format!("Your edit made errors in the Arkaik product map. {DATA_NOTE}");
    let closing = "Undo it and use the arkaik tools, or mend what validate_bundle lists.";
    let room = MOST_CHARACTERS - opening.len() - closing.len() - 2;
    Ok(Some(format!("{opening}\n{}\n{closing}", listed(&new, "\n", room))))
}
