//! One thing on the map, such as a view or an endpoint.

use serde_json::Value;

use super::{DecisionStatus, Json, Object, Species, Status, Word, entity, metadata, playlist};
use crate::error::{Error, error, quoted};

entity!(Node: id = "id", title = "title", species_name = "species", status_name = "status");

impl Node {
    pub fn description(&self) -> Option<&str> {
        self.filled("description")
    }

    pub fn species(&self) -> Option<Species> {
        Species::parse(self.species_name())
    }

    #[inline]
    pub fn is(&self, species: Species) -> bool {
        self.species_name() == species.as_str()
    }

    pub fn is_surface(&self) -> bool {
        self.species().is_some_and(Species::is_surface)
    }

    /// Whether it is only a plan, which belongs to no product and counts in no delivery figure.
    pub fn is_planning(&self) -> bool {
        self.species().is_some_and(|species| species.facts().is_planning)
    }

    pub fn status(&self) -> Option<Status> {
        Status::parse(self.status_name())
    }

    pub fn is_archived(&self) -> bool {
        self.status_name() == Status::Archived.as_str()
    }

    pub fn platforms(&self) -> impl Iterator<Item = &str> {
        self.texts("platforms")
    }

    pub fn is_on(&self, platform: &str) -> bool {
        self.platforms().any(|listed| listed == platform)
    }

    pub fn metadata(&self) -> Option<&Object> {
        self.object("metadata")
    }

    pub fn meta(&self, key: &str) -> Option<&Value> {
        self.metadata()?.field(key)
    }

    /// The statuses that differ by platform, as stored.
    pub fn status_overrides(&self) -> Option<&Object> {
        self.meta(metadata::PLATFORM_STATUSES)?.as_object()
    }

    /// A node has a status only on the platforms that it lists. An archived one is so on all of them.
    pub fn status_on(&self, platform: &str) -> Option<&str> {
        match self.status_overrides().and_then(|statuses| statuses.text(platform)) {
            _ if !self.is_on(platform) => None,
            Some(status) if !self.is_archived() => Some(status),
            _ => Some(self.status_name()),
        }
    }

    pub fn platform_statuses(&self) -> impl Iterator<Item = (&str, &str)> {
        self.platforms().filter_map(|platform| Some((platform, self.status_on(platform)?)))
    }

    /// An acceptance that is live on some of its platforms, but not on all.
    pub fn is_parity_gap(&self) -> bool {
        let live = || self.platform_statuses().map(|(_, status)| status == Status::Live.as_str());
        self.is(Species::Acceptance) && live().any(|live| live) && !live().all(|live| live)
    }

    pub fn blocked_by(&self) -> Option<&str> {
        self.metadata()?.filled(metadata::BLOCKED_BY)
    }

    /// What is archived waits for nothing.
    pub fn is_blocked(&self) -> bool {
        self.blocked_by().is_some() && !self.is_archived()
    }

    pub fn product(&self) -> Option<&str> {
        self.metadata()?.text(metadata::PRODUCT)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::VALUES))
    }

    pub fn code_paths(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::CODE_PATHS))
    }

    pub fn code_names(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::CODE_NAMES))
    }

    pub fn test_names(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::TEST_NAMES))
    }

    pub(crate) fn dropped_targets(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::CODE_DROPPED))
    }

    /// The ids that it had before it was renamed, and those of the nodes that were merged into it.
    pub fn previous_ids(&self) -> impl Iterator<Item = &str> {
        self.metadata().into_iter().flat_map(|fields| fields.texts(metadata::PREVIOUS_IDS))
    }

    pub fn refs(&self) -> &[Value] {
        self.metadata().map_or(&[], |fields| fields.list(metadata::REFS))
    }

    pub fn has_screenshot(&self) -> bool {
        let screenshots = self.meta(metadata::PLATFORM_SCREENSHOTS).and_then(Value::as_object);
        screenshots.is_some_and(|all| all.values().any(|one| !one.is_null() && one != ""))
    }

    pub fn decision_status(&self) -> DecisionStatus {
        let stored = self.meta(metadata::DECISION_STATUS).and_then(Value::as_str);
        stored.and_then(DecisionStatus::parse).unwrap_or(DecisionStatus::Proposed)
    }

    pub fn decided_at(&self) -> Option<&str> {
        self.metadata()?.filled(metadata::DECIDED_AT)
    }

    /// What a flow's playlist names, in order, through every branch.
    pub(crate) fn playlist_references(&self) -> Vec<playlist::Reference<'_>> {
        if self.is(Species::Flow) {
            self.meta(metadata::PLAYLIST).map_or_else(Vec::new, playlist::references)
        } else {
            Vec::new()
        }
    }
}

/// Refuses an id that none of the nodes has, and says so if one of them used to.
pub(crate) fn unknown_node<'a>(id: &str, nodes: impl Iterator<Item = &'a Node> + Clone) -> Error {
    let Some(successor) = nodes.clone().find(|node| node.previous_ids().any(|it| it == id)) else {
        return Error::unknown("node", id, nodes.map(Node::id));
    };
    error!(NotFound, "The node {} is now {}. Use that id.", quoted(id), quoted(successor.id()))
        .with("nearest", [successor.id()])
}
