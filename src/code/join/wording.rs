//! The words in and around an item's code, which are often nearer to people's than its name is.

use foldhash::HashMap;
use itertools::Itertools;

use super::words::{self, Bag, Term};
use crate::code::items::Origin;
use crate::code::{Content, Index, Workspace, matches};
use crate::model::Species;

/// The start of some code says what it is for.
const MOST_LINES: usize = 600;
const MOST_COMMENT_LINES: usize = 40;
/// A function that more items run tells nothing of any of them.
const MOST_SHARERS: usize = 3;
const MOST_FUNCTIONS: usize = 40;
/// Of so many wires to an item, the lines around so many last hops are read.
const MOST_WIRES: usize = 4;
const MOST_HOPS: usize = 3;

#[derive(Default)]
pub(super) struct Wording {
    /// The name of its handler or component, without a plain verb.
    pub symbol: Vec<Term>,
    /// What else it is called: that name, a screen's file, and the functions that request an endpoint.
    pub aliases: Bag,
    /// Those, and the names of its own helpers and of the functions on the way to it.
    pub calls: Bag,
    /// Its lines, and the name of its file.
    pub code: Bag,
    /// The comment and the annotations above it.
    pub comment: Bag,
    /// Both of those, the lines of its own helpers, and the lines that call it.
    pub nearby: Bag,
}

/// Lines whose words go to an item.
#[derive(PartialEq, Eq, Hash)]
struct Passage {
    item: usize,
    range: (usize, usize),
    is_own: bool,
}

/// By item. A file that can't be read only leaves its items with less evidence.
pub(super) fn read(
    index: &Index,
    items: impl Iterator<Item = usize>,
    workspace: &dyn Workspace,
) -> HashMap<usize, Wording> {
    let (reading, mut all) = (&index.reading, HashMap::default());
    let sharers = reading.reach.items.iter().flat_map(|it| &it.functions).counts();
    let wires = reading.wires.iter().into_group_map_by(|it| index.items.of_reading[it.target]);
    let mut passages: HashMap<&str, Vec<Passage>> = HashMap::default();
    for item in items {
        let (found, mut wording) = (&index.items.all[item], Wording::default());
        let mut add = |path, range, is_own| {
            passages.entry(path).or_default().push(Passage { item, range, is_own });
        };
        let path = index.path(found.places[0].file);
        add(path, found.places[0].range.unwrap_or((1, usize::MAX)), true);
        let (mut aliases, mut calls) = (Vec::new(), Vec::new());
        if found.species == Species::View {
            aliases.extend(path.rsplit('/').take(2).filter_map(|it| it.split('.').next()));
        }
        if let Origin::Stack(at) = found.origin
            && let Some(reach) = reading.reach.items.get(at)
        {
            aliases.push(&reach.symbol);
            wording.symbol = Term::all(&words::split_for(found.species, member(&reach.symbol)));
            wording.symbol.retain(|it| words::actions(&it.word).is_empty());
            let helpers = reach.functions.iter().filter(|it| sharers[it] <= MOST_SHARERS);
            for helper in helpers.take(MOST_FUNCTIONS) {
                let helper = &reading.reach.functions[*helper as usize];
                let range = (helper.first_line as usize, helper.last_line as usize);
                add(&reading.reach.paths[helper.file as usize], range, false);
                calls.push(&*helper.name);
            }
        }
        for (rank, wire) in wires.get(&item).into_iter().flatten().enumerate() {
            if found.species == Species::ApiEndpoint {
                aliases.extend(wire.via.last().map(|it| member(&it.symbol)));
                calls.extend(wire.via.iter().map(|it| &*it.symbol));
            }
            for hop in wire.via.iter().rev().take(if rank < MOST_WIRES { MOST_HOPS } else { 0 }) {
                let line = hop.line as usize;
                add(&hop.path, (line.saturating_sub(3), line + 5), false);
            }
        }
        for alias in aliases.into_iter().unique() {
            wording.aliases.add(&Bag::of_phrase(&words::split(alias)));
        }
        wording.calls = Bag::of_code(calls.into_iter());
        wording.calls.add(&wording.aliases);
        all.insert(item, wording);
    }
    read_passages(&passages, &mut all, workspace);
    all
}

fn read_passages(
    passages: &HashMap<&str, Vec<Passage>>,
    all: &mut HashMap<usize, Wording>,
    workspace: &dyn Workspace,
) {
    let Ok(tree) = workspace.files() else { return };
    let files = passages.keys().filter_map(|it| tree.files().position(it)).sorted().collect_vec();
    let by_file = tree.each(&files, |file, content| {
        let (Content::Whole(bytes) | Content::Part(bytes)) = content;
        let bytes = matches::text(bytes).unwrap_or_default();
        let (text, path) = (String::from_utf8_lossy(&bytes), &*tree.files().paths()[file]);
        let lines = text.lines().map(|it| if it.len() < 1_000 { it } else { "" }).collect_vec();
        let read = |passage: &Passage| {
            let (first, last) = passage.range;
            let (above, rest) = lines.split_at(first.saturating_sub(1).min(lines.len()));
            let own = rest.iter().take(last.saturating_sub(above.len()).min(MOST_LINES)).copied();
            let bags = if passage.is_own {
                let is_comment = |line: &&str| line.trim_start().starts_with(['/', '*', '#', '@']);
                let comment = above.iter().rev().copied().take(MOST_COMMENT_LINES);
                let code = Bag::of_code(own.chain(path.rsplit('/').take(2)));
                (code, Bag::of_code(comment.take_while(is_comment)))
            } else {
                (Bag::of_code(own), Bag::default())
            };
            (passage.item, passage.is_own, bags)
        };
        passages[path].iter().unique().map(read).collect_vec()
    });
    for (item, is_own, (code, comment)) in by_file.unwrap_or_default().into_values().flatten() {
        let wording = all.entry(item).or_default();
        wording.nearby.add(&code);
        wording.nearby.add(&comment);
        if is_own {
            (wording.code, wording.comment) = (code, comment);
        }
    }
}

/// A symbol without its class.
pub(super) fn member(symbol: &str) -> &str {
    symbol.rsplit('.').next().unwrap_or(symbol)
}
