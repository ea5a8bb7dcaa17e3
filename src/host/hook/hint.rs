//! The hint after an edit: what the edited file implements. It runs after every edit, so it reads the
//! map and that file, and neither walks the working tree nor runs git.

use indexmap::IndexSet;

use super::text::{DATA_NOTE, listed, named, quote};
use super::{Context, Input, map_errors};
use crate::checkout::is_among;
use crate::code::lookup;
use crate::error::Result;
use crate::model::{EdgeType, Graph};
use crate::store::Parts;

const MOST_CHARACTERS: usize = 600;

pub(super) fn hint(context: &Context, input: &Input) -> Result<Option<String>> {
    let edited = input.edited_files();
    let mut files: Vec<String> = edited.iter().filter_map(|file| context.inside(file)).collect();
    let own_files = context.workspace.own_files(&context.root);
    if files.iter().any(|file| is_among(file, &own_files))
        && let Some(errors) = map_errors::news(context, MOST_CHARACTERS)?
    {
        return Ok(Some(errors));
    }
    files.retain(|file| !is_among(file, &own_files) && !context.session.has_said(file));
    if files.is_empty() {
        return Ok(None);
    }
    let map = context.load(Parts::default())?;
    let (mut hinted, mut nodes) = (Vec::new(), IndexSet::new());
    for file in files {
        let own = lookup::nodes_of_file(map.graph(), &context.workspace, &file)?;
        // A file without nodes is not marked, since a later edit may give it some.
        if !own.is_empty() && context.session.claim(&file) {
            nodes.extend(own);
            hinted.push(file);
        }
    }
    nodes.sort_unstable();
    Ok(text(map.graph(), &hinted, &nodes))
}

fn text(graph: &Graph, files: &[String], nodes: &IndexSet<usize>) -> Option<String> {
    let first = quote(files.first()?, 80);
    let subject = match files.len() {
        1 => format!("{first} implements"),
        count => format!("{first} and {} more of these files implement", count - 1),
    };
    let covering = nodes.iter().flat_map(|&node| graph.sources(node, EdgeType::Covers));
    let covering: IndexSet<usize> = covering.filter(|node| !nodes.contains(node)).collect();
    let acceptances: Vec<String> =
        covering.iter().map(|&at| quote(graph.nodes()[at].id(), 70)).collect();
    let nodes: Vec<String> = nodes.iter().map(|&at| named(&graph.nodes()[at])).collect();

    let closing = format!("If the behaviour changed, update the map. {DATA_NOTE}");
    let mut text = format!("On the Arkaik product map, {subject} ");
    let room =
        |text: &str| MOST_CHARACTERS.saturating_sub(text.chars().count() + closing.len() + 2);
    if acceptances.is_empty() {
        text += &listed(&nodes, ", ", room(&text));
    } else {
        text += &listed(&nodes, ", ", room(&text) / 2);
        text += ". Acceptances that must still hold: ";
        text += &listed(&acceptances, ", ", room(&text));
    }
    Some(format!("{text}. {closing}"))
}
