//! A route that only hands out the client's files, or a library's own pages, is no endpoint.

use foldhash::HashSet;

use super::routes::Entry;
use crate::code::paths::ANY_METHOD;
use crate::code::reading::{Kind, Wire};

/// The folders below which a route that takes any path serves files. The first is the root.
const FOLDERS: [&str; 9] =
    ["", "static", "assets", "media", "dist", "favicons", "swagger", "swagger-ui", "_next"];
/// The starts of the paths that are the same in every app.
const STARTS: [&str; 4] = ["/favicon.", "/service-worker.js", "/debug/pprof", "/debug/vars"];

/// By entry, whether it is such a route. One that has an edge does more than that.
pub(super) fn among(entries: &[Entry], wires: &[Wire]) -> Vec<bool> {
    let mut busy: HashSet<&str> = wires.iter().map(|it| &*entries[it.source].found.name).collect();
    let writing = entries.iter().filter(|it| !matches!(&*it.method, "" | "GET" | ANY_METHOD));
    busy.extend(writing.map(|it| &*it.path));
    let is_idle = |entry: &Entry| {
        entry.found.kind == Kind::Endpoint
            && !busy.contains(&*entry.found.name)
            && !busy.contains(&*entry.path)
    };
    // The client's page is also served at the root, by the same code.
    let fallbacks = entries.iter().filter(|it| is_idle(it) && folder(&it.path) == Some(""));
    let pages: HashSet<_> = fallbacks.filter_map(end_of_code).collect();
    let serves_files = |entry: &Entry| {
        folder(&entry.path).is_some_and(|it| FOLDERS.contains(&it))
            || STARTS.iter().any(|it| entry.path.starts_with(it))
            || (entry.path == "/" && end_of_code(entry).is_some_and(|it| pages.contains(&it)))
    };
    entries.iter().map(|it| is_idle(it) && serves_files(it)).collect()
}

fn end_of_code(entry: &Entry) -> Option<(&str, u32)> {
    entry.found.places.first().map(|it| (&*it.path, it.last_line))
}

/// The segment before a parameter that takes the rest of the path.
fn folder(path: &str) -> Option<&str> {
    path.strip_suffix("...}")?.rsplit('/').nth(1)
}
