//! Taking deleted nodes out of playlists. A batch may delete hundreds of nodes that the same long
//! playlists name, so each playlist is copied once, when it is next needed, and not for each node.

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::{Draft, Step};
use crate::model::event::NODE_UPDATED;
use crate::model::metadata::PLAYLIST;
use crate::model::{Event, Node, playlist};

#[derive(Clone, Default)]
pub(super) struct PlaylistEdits {
    /// For each edited flow, what its playlist names. The graph has an index of the others.
    named: IndexMap<String, HashSet<String>>,
    /// By flow, the entries that are still to be taken out.
    pending: IndexMap<String, Pending>,
}

#[derive(Clone)]
struct Pending {
    gone: HashSet<String>,
    /// The position of the step that will carry the new playlist.
    step: usize,
}

impl PlaylistEdits {
    pub fn index(&mut self, id: &str, node: Option<&Node>) {
        let references = node.map(Node::playlist_references).unwrap_or_default();
        if !references.is_empty() || self.named.contains_key(id) {
            let named = references.iter().map(|reference| reference.id.to_owned());
            self.named.insert(id.to_owned(), named.collect());
        }
    }
}

impl Draft {
    /// The ids of the flows whose playlists name a node.
    pub(super) fn flows_naming(&self, id: &str) -> Vec<String> {
        let PlaylistEdits { named, pending } = &self.playlists;
        let stored = self.graph.playlists_naming(id).iter().map(|&at| self.graph.nodes()[at].id());
        let candidates: IndexSet<&str> = stored.chain(named.keys().map(String::as_str)).collect();
        let names_it = |flow: &&str| {
            (!self.nodes.contains_key(*flow)
                || named.get(*flow).is_some_and(|ids| ids.contains(id)))
                && !pending.get(*flow).is_some_and(|pending| pending.gone.contains(id))
        };
        candidates.into_iter().filter(names_it).map(str::to_owned).collect()
    }

    /// Takes a node out of a flow's playlist. Several in a row share one event and one step.
    pub(super) fn detach(&mut self, flow: &str, id: &str) {
        self.touch_node(flow);
        if let Some(pending) = self.playlists.pending.get_mut(flow) {
            pending.gone.insert(id.to_owned());
            return;
        }
        let pending =
            Pending { gone: HashSet::from_iter([id.to_owned()]), step: self.write.steps.len() };
        self.playlists.pending.insert(flow.to_owned(), pending);
        let payload = json!({"node_id": flow, "fields": [format!("metadata.{PLAYLIST}")]});
        self.record(Event::draft(NODE_UPDATED, payload));
        self.write.steps.push(Step::SetNode(flow.to_owned(), self.node(flow).cloned()));
    }

    /// Takes the deleted nodes out of one flow's playlist. Call it before that flow is read or
    /// edited.
    pub(super) fn settle_playlist(&mut self, id: &str) {
        let Some(Pending { gone, step }) = self.playlists.pending.shift_remove(id) else { return };
        let Some(flow) = self.node(id) else { return };
        let mut metadata = flow.metadata().cloned().unwrap_or_default();
        if let Some(playlist) = metadata.get_mut(PLAYLIST) {
            playlist::detach(playlist, |id| gone.contains(id));
        }
        let flow = Node(flow.with("metadata", metadata));
        self.write.steps[step] = Step::SetNode(id.to_owned(), Some(flow.clone()));
        self.put_node(id, Some(flow));
    }

    pub(super) fn settle_playlists(&mut self) {
        while let Some(flow) = self.playlists.pending.keys().next_back().cloned() {
            self.settle_playlist(&flow);
        }
    }
}
