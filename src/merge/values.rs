//! Merges any JSON: objects by key, arrays of objects by id, and the rest as single values.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::{Side, Three};
use crate::error::{quoted, shortened};
use crate::model::canonical::same;
use crate::model::metadata::{CODE_NAMES, CODE_PATHS, PREVIOUS_IDS};
use crate::model::project::CODE_STACKS;
use crate::model::{Json, Object};

/// One pass over the three versions, which settles every conflict for the same side.
pub(super) struct Merger {
    pub favoured: Side,
    pub conflicts: Vec<String>,
    /// What it settled by itself, but a person should hear of.
    pub notes: Vec<String>,
}

impl Merger {
    pub fn favouring(favoured: Side) -> Self {
        Self { favoured, conflicts: Vec::new(), notes: Vec::new() }
    }

    /// `None` is an absent value. `path` leads to it from `owner`, such as "Node `V-home`".
    pub fn value(&mut self, owner: &str, path: &str, all: Three<Option<&Value>>) -> Option<Value> {
        let [base, ours, theirs] = all;
        if same(base, theirs) || same(ours, theirs) {
            return ours.cloned();
        }
        if same(base, ours) {
            return theirs.cloned();
        }
        // A side that lacks `metadata` has only taken its last key out.
        let no_fields = Value::Object(Object::new());
        let objects =
            [ours, theirs].map(|it| if path == "metadata" { it.or(Some(&no_fields)) } else { it });
        if let [Some(Value::Object(ours)), Some(Value::Object(theirs))] = objects {
            let keys: IndexSet<&String> = ours.keys().chain(theirs.keys()).collect();
            let fields = keys.into_iter().filter_map(|key| {
                let merged = self.value(owner, &child(path, key), all.map(|one| one?.field(key)));
                Some((key.clone(), merged?))
            });
            return Some(fields.collect::<Object>().into());
        }
        if let Some(texts) = set_of_texts(path, all) {
            return Some(texts);
        }
        let place = if path.is_empty() { String::new() } else { format!(", {}", quoted(path)) };
        let earlier = base.filter(|base| base.is_array()).map_or(Some(IndexMap::new()), by_id);
        if let [Some(base), Some(ours), Some(theirs)] =
            [earlier, ours.and_then(by_id), theirs.and_then(by_id)]
        {
            let lists = [&base, &ours, &theirs];
            let ids = lists.map(|list| list.keys().copied().collect());
            let ids = self.order(&format!("{owner}{place}"), ids);
            let items = ids.into_iter().filter_map(|id| {
                let path = format!("{path}[{}]", shortened(id, 120));
                self.value(owner, &path, lists.map(|list| list.get(id).copied()))
            });
            return Some(items.collect());
        }
        let [ours, theirs] = contrasted(ours, theirs);
        self.conflicts.push(format!("{owner}{place}: ours has {ours}, theirs has {theirs}."));
        self.favoured.of(all).cloned()
    }

    /// Every id of either side. One side gives the order: the one that moved items, if only one did.
    /// The other's own items go behind the item that they followed.
    fn order<'a>(&mut self, list: &str, lists: Three<Vec<&'a str>>) -> Vec<&'a str> {
        let [base, ours, theirs] = lists.each_ref();
        let agree = |one: &[&str], other: &[&str]| {
            let places: HashMap<&str, usize> = other.iter().copied().zip(0..).collect();
            one.iter().filter_map(|id| places.get(id)).is_sorted()
        };
        let ranks = [ours, theirs].map(|ids| (agree(ids, base), ids));
        let mut leader = if ranks[0] <= ranks[1] { Side::Ours } else { Side::Theirs };
        if ranks[0].0 == ranks[1].0 && !agree(ours, theirs) {
            let [ours, theirs] = contrasted(Some(&ours[..].into()), Some(&theirs[..].into()));
            self.conflicts.push(format!("{list}: ours has the order {ours}, theirs {theirs}."));
            leader = self.favoured;
        }
        let (leader, follower) = (leader.of(lists.each_ref()), leader.other().of(lists.each_ref()));
        let led: HashSet<&str> = leader.iter().copied().collect();
        let mut behind = HashMap::<Option<&str>, Vec<&str>>::default();
        let mut last = None;
        for &id in follower {
            if led.contains(id) {
                last = Some(id)
            } else {
                behind.entry(last).or_default().push(id)
            }
        }
        let mut merged = behind.remove(&None).unwrap_or_default();
        for id in leader {
            merged.push(id);
            merged.extend(behind.remove(&Some(id)).unwrap_or_default());
        }
        merged
    }
}

/// Merges the lists that a rename or a scan edits. A node keeps every id that it had on either side.
/// The others merge if one side only added some, or if they are links to the code.
fn set_of_texts(path: &str, all: Three<Option<&Value>>) -> Option<Value> {
    let key = path.strip_prefix("metadata.");
    let is_history = key == Some(PREVIOUS_IDS);
    let is_of_code = matches!(key, Some(CODE_PATHS | CODE_NAMES))
        || path.strip_prefix("project.metadata.").is_some_and(|it| it.starts_with(CODE_STACKS));
    if !is_history && !is_of_code && !["node_ids", "platforms"].contains(&path) {
        return None;
    }
    let [base, ours, theirs] = all.map(|list| match list {
        Some(list) => list.as_array()?.iter().map(Value::as_str).collect(),
        None => Some(IndexSet::new()),
    });
    let (base, ours, theirs) = (base?, ours?, theirs?);
    let mut merged = &ours | &theirs;
    if !is_history {
        if !is_of_code && !base.is_subset(&ours) && !base.is_subset(&theirs) {
            return None;
        }
        merged.retain(|id| !base.contains(id) || ours.contains(id) && theirs.contains(id));
    }
    merged.sort_unstable();
    Some(merged.into_iter().collect())
}

pub(super) fn child(path: &str, key: &str) -> String {
    let dot = if path.is_empty() { "" } else { "." };
    format!("{path}{dot}{}", shortened(key, 120))
}

/// The items of an array, if each is an object with an id of its own.
fn by_id(value: &Value) -> Option<IndexMap<&str, &Value>> {
    let items = value.as_array()?;
    let keyed: IndexMap<_, _> =
        items.iter().map(|item| Some((item.text("id")?, item))).collect::<Option<_>>()?;
    if keyed.len() == items.len() { Some(keyed) } else { None }
}

/// Two values for a message. Long ones are cut to the part where they start to differ.
pub(super) fn contrasted(one: Option<&Value>, other: Option<&Value>) -> [String; 2] {
    const MOST: usize = 160;
    let texts = [one, other].map(|value| value.map_or("nothing".to_owned(), Value::to_string));
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    texts.map(|text| {
        if shared > MOST / 2 {
            format!("…{}", shortened(&text.chars().skip(shared - 40).collect::<String>(), MOST))
        } else {
            shortened(&text, MOST)
        }
    })
}
