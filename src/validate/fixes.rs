//! The patch that mends one field of a node. What is sound in the field is kept, and each faulty
//! part is replaced by its one reading, or by a value to choose.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::advice::{can_play, choose};
use super::playlists::MAX_NESTING;
use crate::model::json::shown;
use crate::model::metadata::{PLATFORM_NOTES, PLATFORM_STATUSES, PLAYLIST, REFS, STAGE, VALUES};
use crate::model::playlist::{BRANCHES, Entry};
use crate::model::words::{Stage, ValueElement};
use crate::model::{EdgeType, Graph, Json, Node, Object, Platform, Species, Status, Word, ids};

/// `field` is a key of the node or of its metadata. `looping` are the flows that reach themselves.
pub(super) fn patch(
    graph: &Graph,
    node: &Node,
    field: &str,
    looping: &HashSet<String>,
) -> Option<Value> {
    let mended = match field {
        // The id can't change here, so the species is the one that its prefix stands for.
        "id" | "species" => return Some(json!({"species": Species::of_id(node.id())?})),
        "title" => return Some(json!({"title": choose::<Value>("a title")})),
        "status" => return Some(json!({"status": word::<Status>(node.field(field).as_deref())})),
        "platforms" => return Some(json!({"platforms": platforms(node)})),
        STAGE => word::<Stage>(node.meta(STAGE)),
        VALUES => node.metadata().list(VALUES).iter().map(Some).map(word::<ValueElement>).collect(),
        PLATFORM_NOTES | PLATFORM_STATUSES => by_platform(node.metadata()?.object(field)?, field),
        REFS => refs(node),
        PLAYLIST => Playlist { graph, flow: node, looping }.mended(),
        _ => return None,
    };
    Some(json!({"metadata": {field: mended}}))
}

/// The word that was meant, if only its letter case is wrong.
fn word<W: Word>(stored: Option<&Value>) -> Value {
    match stored.and_then(Value::as_str).and_then(W::parse_loosely) {
        Some(meant) => meant.as_str().into(),
        None => choose(&format!("one of: {}", W::VOCABULARY.words.join(", "))),
    }
}

fn platforms(node: &Node) -> Vec<Value> {
    let mut listed: Vec<Value> = node.list("platforms").to_vec();
    if listed.is_empty() {
        listed.push(node.field("platforms").unwrap_or_default().into_owned());
    }
    listed.iter().map(Some).map(word::<Platform>).collect()
}

/// A merge patch, in which `null` deletes an entry under an unknown platform.
fn by_platform(entries: &Object, field: &str) -> Value {
    let mut patch = Object::new();
    for (key, value) in entries {
        let platform = Platform::parse_loosely(key).map(Platform::as_str);
        if platform != Some(key) {
            patch.insert(key.clone(), Value::Null);
        }
        if let Some(platform) = platform.filter(|it| it == key || !entries.contains_key(*it)) {
            let is_status = field == PLATFORM_STATUSES;
            let kept = if is_status { word::<Status>(Some(value)) } else { value.clone() };
            patch.insert(platform.to_owned(), kept);
        }
    }
    patch.into()
}

fn refs(node: &Node) -> Value {
    let stored: HashSet<&str> = node.refs().iter().filter_map(|one| one.filled("id")).collect();
    let mut seen = HashSet::<String>::default();
    let mut mended = Vec::new();
    for reference in node.refs() {
        let mut fields = reference.as_object().cloned().unwrap_or_default();
        let id = reference.filled("id");
        let is_own = id.is_some_and(|id| !seen.contains(id));
        let is_taken = |free: &str| !is_own && (seen.contains(free) || stored.contains(free));
        let id = ids::free(id.unwrap_or("ref"), is_taken);
        fields.insert("id".to_owned(), id.as_str().into());
        seen.insert(id);
        if !is_own && reference.text("type").is_none() {
            fields.insert("type".to_owned(), "url".into());
        }
        if reference.filled("url").is_none() {
            fields
                .insert("url".to_owned(), reference.as_str().map_or(choose("a URL"), Value::from));
        }
        if let Some(mapped) = fields.get_mut("status_mapped") {
            *mapped = word::<Status>(Some(mapped));
        }
        mended.push(Value::from(fields));
    }
    mended.into()
}

struct Playlist<'a> {
    graph: &'a Graph,
    flow: &'a Node,
    looping: &'a HashSet<String>,
}

impl Playlist<'_> {
    fn mended(&self) -> Value {
        let stored = self.flow.meta(PLAYLIST);
        // The steps may have been stored without the object around them.
        let entries = stored.field("entries").or(stored).and_then(Value::as_array);
        match entries {
            Some(entries) => json!({"entries": self.entries(entries, 0)}),
            None => json!({"entries": self.composed()}),
        }
    }

    /// An entry for each node that the flow has a `composes` edge to.
    fn composed(&self) -> Vec<Value> {
        let position = self.graph.position(self.flow.id());
        let targets =
            position.into_iter().flat_map(|at| self.graph.targets(at, EdgeType::Composes));
        targets.map(|at| self.step(self.graph.nodes()[at].id(), &Value::Null)).collect()
    }

    fn entries(&self, entries: &[Value], depth: usize) -> Value {
        entries.iter().map(|entry| self.entry(entry, depth)).collect()
    }

    fn entry(&self, stored: &Value, depth: usize) -> Value {
        let mut entry = stored.clone();
        match Entry::of(stored) {
            Entry::Names(key) => return self.step(stored.text(key).unwrap_or_default(), stored),
            Entry::Unknown => {
                let named = [stored.as_str(), stored.text("view_id"), stored.text("flow_id")];
                return self.step(named.into_iter().flatten().next().unwrap_or_default(), stored);
            }
            _ if depth == MAX_NESTING => {
                return json!({"type": "flow", "flow_id": choose::<Value>("a new sub-flow that holds the deeper steps")});
            }
            Entry::Condition => {
                for branch in BRANCHES {
                    entry[branch] = self.entries(stored.list(branch), depth + 1);
                }
            }
            Entry::Junction(cases) => {
                entry["cases"] = cases.iter().map(|case| self.case(case, depth + 1)).collect();
            }
        }
        labelled(entry)
    }

    fn case(&self, stored: &Value, depth: usize) -> Value {
        let mut case = Value::from(stored.as_object().cloned().unwrap_or_default());
        case["entries"] = self.entries(stored.list("entries"), depth);
        labelled(case)
    }

    /// The entry that plays a node, with whatever other keys the stored one has.
    fn step(&self, id: &str, stored: &Value) -> Value {
        let closes_loop = self.looping.contains(self.flow.id()) && self.looping.contains(id);
        let (kind, named) = if can_play(self.graph, self.flow, id) && !closes_loop {
            let is_flow = self.graph.node(id).is_some_and(|node| node.is(Species::Flow));
            (if is_flow { "flow" } else { "view" }, id.into())
        } else {
            let was = if id.is_empty() { shown(Some(stored)) } else { id.to_owned() };
            let wanted = format!("a view's id in place of {was}, or delete this entry");
            ("view", choose::<Value>(&wanted))
        };
        let mut entry = stored.as_object().cloned().unwrap_or_default();
        entry.retain(|key, _| key != "view_id" && key != "flow_id");
        entry.insert("type".to_owned(), kind.into());
        entry.insert(format!("{kind}_id"), named);
        entry.into()
    }
}

fn labelled(mut branching: Value) -> Value {
    if branching.text("label").is_none() {
        branching["label"] = choose("a label");
    }
    branching
}
