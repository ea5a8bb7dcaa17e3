//! A node's status as one story: a word that no platform contradicts, and why it isn't simpler.

use itertools::Itertools;

use super::words::{self, PARTLY_LIVE};
use crate::model::{Graph, Node, Status, Word};
use crate::projection::statuses;

/// The status of the platform that is furthest behind, unless the node is live on another.
pub(super) fn standing(graph: &Graph, position: usize) -> &str {
    let on_platforms = statuses::on_platforms(graph, position);
    let weakest = on_platforms.values().copied().min_by_key(|word| Status::parse(word));
    let live = Status::Live.as_str();
    match weakest {
        Some(weakest) if weakest != live && on_platforms.values().contains(&live) => PARTLY_LIVE,
        Some(weakest) => weakest,
        None => graph.nodes()[position].status_name(),
    }
}

/// Why the platforms differ from each other, or from what the node is marked as.
pub(super) fn why(graph: &Graph, position: usize) -> Option<String> {
    let node = &graph.nodes()[position];
    let on_platforms = statuses::on_platforms(graph, position);
    let overruled: Vec<(&str, &str)> =
        node.platform_statuses().filter(|(platform, own)| on_platforms[platform] != *own).collect();
    if !overruled.is_empty() {
        return Some(format!(
            "The screen itself is marked {}, but it is as far along as its least advanced acceptance.",
            by_status(&overruled)
        ));
    }
    if !on_platforms.values().all_equal() {
        return Some("Its status is recorded for each platform on its own.".to_owned());
    }
    marked_otherwise(node, standing(graph, position))
}

fn marked_otherwise(node: &Node, standing: &str) -> Option<String> {
    if standing == node.status_name() {
        return None;
    }
    let marked = words::status(node.status_name());
    Some(format!("It is marked {marked} as a whole, but each platform has a status of its own."))
}

/// As in "live on Web and iOS and in backlog on Android".
fn by_status(statuses: &[(&str, &str)]) -> String {
    let phrase = |status: &str| {
        let there = statuses.iter().filter(|(_, own)| *own == status);
        let platforms: Vec<String> = there.map(|(platform, _)| words::platform(platform)).collect();
        format!("{} on {}", words::status(status), words::listed(&platforms))
    };
    let distinct = statuses.iter().map(|(_, status)| *status).unique();
    words::listed(&distinct.map(phrase).collect::<Vec<_>>())
}
