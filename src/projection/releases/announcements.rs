//! The nodes that a release's notes list as now live, or as removed.

use foldhash::HashMap;
use indexmap::IndexMap;

use super::{Releases, covers};
use crate::model::event::{DELIVERABLE_SHIPPED, NODE_STATUS_CHANGED};
use crate::model::results::Announcement;
use crate::model::{Event, Node, Species, Status, Word};

/// A node's id and a platform, or none for the node as a whole.
pub(super) type Track<'a> = (&'a str, Option<&'a str>);

impl<'a> Releases<'a> {
    /// The node of an event, if users see it. They see flows, views and promises kept, but no
    /// endpoints or tables.
    fn visible_node(&self, event: &Event) -> Option<&'a Node> {
        let node = self.lineage().node(event.node_id()?, event);
        node.filter(|node| node.is_surface() || node.is(Species::Acceptance))
    }

    /// Whether a release for this platform takes the event now. A node that the event made live on
    /// other platforms alone is news for theirs.
    pub(super) fn is_due(&self, event: &'a Event, platform: Option<&str>) -> bool {
        if platform.is_none() {
            return true;
        }
        let is_launch =
            event.destination() == Status::Live.as_str() || self.lineage().is_creation(event);
        let live = match self.visible_node(event) {
            Some(node) if is_launch => still_live(node, &[event.platform()]),
            _ => Vec::new(),
        };
        covers(platform, &self.platforms(event))
            && covers(platform, &Vec::from_iter(live.into_iter().flatten()))
    }

    /// What these events made live, and what they removed. A move counts if it was the last of its
    /// track before the tag at `end`. Without a tag, the map says where each node is live now.
    pub(super) fn announcements(
        &self,
        positions: &[usize],
        end: Option<usize>,
    ) -> [Vec<Announcement>; 2] {
        let [mut live, mut removed] = [(); 2].map(|()| IndexMap::<&str, (&Node, Vec<_>)>::new());
        for &position in positions {
            let event = &self.events[position];
            let is_created = end.is_none() && self.lineage().is_creation(event);
            if !is_created && !is_news(event) {
                continue;
            }
            let Some(node) = self.visible_node(event) else { continue };
            if is_created || self.is_last_move((node.id(), event.platform()), position, end) {
                let is_removal = event.destination() == Status::Archived.as_str();
                let list = if is_removal { &mut removed } else { &mut live };
                list.entry(node.id()).or_insert((node, Vec::new())).1.push(event.platform());
            }
        }
        if end.is_none() {
            live.retain(|_, (node, moved)| {
                *moved = still_live(node, moved);
                !moved.is_empty()
            });
        }
        let announce = |(node, moved): (&Node, Vec<Option<&str>>)| {
            let platforms: Option<_> = moved.iter().map(|it| it.map(str::to_owned)).collect();
            let (node_id, title) = (node.id().to_owned(), node.title().to_owned());
            Announcement { node_id, title, platforms: platforms.unwrap_or_default() }
        };
        [live, removed].map(|nodes| nodes.into_values().map(announce).collect())
    }

    fn is_last_move(&self, track: Track<'a>, position: usize, end: Option<usize>) -> bool {
        let moves = self.moves.get_or_init(|| {
            let mut moves: HashMap<Track, Vec<usize>> = HashMap::default();
            let events = self.events.iter().enumerate();
            for (at, event) in events.filter(|(_, event)| event.kind() == NODE_STATUS_CHANGED) {
                if let Some(node) = self.visible_node(event) {
                    moves.entry((node.id(), event.platform())).or_default().push(at);
                }
            }
            moves
        });
        let Some(moves) = moves.get(&track) else { return false };
        let next = moves.get(moves.partition_point(|&at| at <= position));
        next.is_none_or(|&next| end.is_some_and(|end| next > end))
    }
}

/// Whether release notes would tell of the event.
pub(super) fn is_news(event: &Event) -> bool {
    let status = |key| event.text(key).and_then(Status::parse);
    match event.kind() {
        NODE_STATUS_CHANGED => matches!(
            (status("from"), status("to")),
            (_, Some(Status::Live)) | (Some(Status::Live), Some(Status::Archived))
        ),
        kind => kind == DELIVERABLE_SHIPPED,
    }
}

/// Those of the moved platforms on which the node is live. `None` stands for the whole node.
fn still_live<'a>(node: &'a Node, moved: &[Option<&str>]) -> Vec<Option<&'a str>> {
    let is_whole = moved.contains(&None);
    let is_live = |platform: &str| node.status_on(platform) == Some(Status::Live.as_str());
    if node.status() == Some(Status::Archived) {
        Vec::new()
    } else if is_whole && node.platforms().all(is_live) {
        vec![None]
    } else {
        let platforms = node.platforms().filter(|platform| is_live(platform)).map(Some);
        platforms.filter(|platform| is_whole || moved.contains(platform)).collect()
    }
}
