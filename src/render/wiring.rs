//! A diff's changes of wiring in plain words, as in "Checkout now calls `POST /gifts`, which queries `wallets`."

use foldhash::HashSet;
use indexmap::IndexMap;
use itertools::Itertools;

use super::markdown::{code, counted, paragraph};
use crate::error::shortened;
use crate::model::{EdgeType, Graph, Node, Species, Word};
use crate::projection::diff::{Diff, Triple};

const MOST_SENTENCES: usize = 40;
const MOST_NAMED: usize = 5;
const MOST_CHARACTERS: usize = 80;
const WIRES: [EdgeType; 3] = [EdgeType::Calls, EdgeType::Queries, EdgeType::Displays];

/// As plain text, with the names that the code has in backticks.
pub(crate) fn sentences(diff: &Diff, old: &Graph, new: &Graph) -> Vec<String> {
    let name = |node: &Node| {
        let title = shortened(node.title(), MOST_CHARACTERS);
        name_in_code(node).map_or(title, |it| format!("`{}`", shortened(it, MOST_CHARACTERS)))
    };
    Wording { old, new, name: &name }.sentences(diff, MOST_SENTENCES)
}

/// As a list, or nothing.
pub(super) fn markdown(diff: &Diff, old: &Graph, new: &Graph, most: usize) -> String {
    let name = |node: &Node| {
        name_in_code(node)
            .map_or_else(|| paragraph(&shortened(node.title(), MOST_CHARACTERS)), code)
    };
    let sentences = Wording { old, new, name: &name }.sentences(diff, most);
    let list: String = sentences.iter().map(|it| format!("- {it}\n")).collect();
    if list.is_empty() { list } else { format!("\n{list}") }
}

fn name_in_code(node: &Node) -> Option<&str> {
    match node.species()? {
        Species::ApiEndpoint if node.title().contains('/') => Some(node.title()),
        Species::ApiEndpoint | Species::DataModel => node.code_names().next(),
        _ => None,
    }
}

struct Wording<'a> {
    old: &'a Graph,
    new: &'a Graph,
    name: &'a dyn Fn(&Node) -> String,
}

/// By source and type, the targets.
type Wires<'a> = IndexMap<(&'a str, &'a str), Vec<&'a str>>;

impl<'a> Wording<'a> {
    fn sentences(&self, diff: &'a Diff, most: usize) -> Vec<String> {
        // A node that only got a new id has the wiring that it had.
        let new_ids = self
            .new
            .nodes()
            .iter()
            .flat_map(|node| node.previous_ids().map(move |it| (it, node.id())));
        let new_ids: IndexMap<&str, &str> =
            new_ids.filter(|it| self.new.node(it.0).is_none()).collect();
        let today = |[source, kind, target]: &'a Triple| {
            let [source, target] =
                [source, target].map(|id| *new_ids.get(&**id).unwrap_or(&id.as_str()));
            [source, kind.as_str(), target]
        };
        let [added, removed] =
            [&diff.edges_added, &diff.edges_removed].map(|it| it.iter().map(today).collect_vec());
        let (mut added, removed) = (self.wires(&added, &removed), self.wires(&removed, &added));

        let (mut sentences, mut told) = (Vec::new(), HashSet::default());
        added.sort_by_key(|(source, _), _| {
            !self.node(source).is_some_and(|it| it.is(Species::View))
        });
        for (&(source, kind), targets) in &added {
            if told.contains(&(source, kind)) {
                continue;
            }
            let mut sentence =
                format!("{} now {kind} {}", self.listed(&[source]), self.listed(targets));
            if let [only] = targets[..]
                && let Some(position) = self.new.position(only)
                && let tables = self
                    .new
                    .targets(position, EdgeType::Queries)
                    .map(|it| self.new.nodes()[it].id())
                    .collect_vec()
                && !tables.is_empty()
            {
                sentence += &format!(", which queries {}", self.listed(&tables));
                if self.old.node(only).is_none() {
                    told.insert((only, EdgeType::Queries.as_str()));
                }
            }
            sentences.push(sentence + ".");
        }
        for (&(source, kind), targets) in &removed {
            sentences.push(format!(
                "{} no longer {kind} {}.",
                self.listed_as(&[source], Self::old_node),
                self.listed_as(targets, Self::old_node)
            ));
        }
        if sentences.len() > most {
            let rest = sentences.split_off(most.saturating_sub(1)).len();
            sentences.push(format!("And {} of wiring.", counted(rest, "other change")));
        }
        sentences
    }

    /// Those of some edges that are wiring, and that the others don't have.
    fn wires(&self, edges: &[[&'a str; 3]], others: &[[&'a str; 3]]) -> Wires<'a> {
        let (mut wires, others) = (Wires::new(), others.iter().collect::<HashSet<_>>());
        for &[source, kind, target] in edges.iter().filter(|it| !others.contains(it)) {
            if WIRES.iter().any(|it| it.as_str() == kind)
                && self.node(source).is_some()
                && self.node(target).is_some()
            {
                wires.entry((source, kind)).or_default().push(target);
            }
        }
        wires
    }

    fn node(&self, id: &str) -> Option<&'a Node> {
        self.new.node(id).or_else(|| self.old.node(id))
    }

    /// A node as it was, since an edge that is gone never led to the name that it has today.
    fn old_node(&self, id: &str) -> Option<&'a Node> {
        let renamed = || self.new.node(id)?.previous_ids().find_map(|it| self.old.node(it));
        self.old.node(id).or_else(renamed).or_else(|| self.new.node(id))
    }

    fn listed(&self, ids: &[&str]) -> String {
        self.listed_as(ids, Self::node)
    }

    /// As in "A, B and C".
    fn listed_as(&self, ids: &[&str], node: fn(&Self, &str) -> Option<&'a Node>) -> String {
        let shown = if ids.len() > MOST_NAMED { MOST_NAMED - 1 } else { ids.len() };
        let mut names =
            ids[..shown].iter().filter_map(|id| node(self, id)).map(self.name).collect_vec();
        if shown < ids.len() {
            names.push(counted(ids.len() - shown, "other"));
        }
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}
