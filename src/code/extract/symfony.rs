//! Symfony's YAML of routes, read as the prefix that it gives to each folder of controllers.

use super::builder::Builder;
use super::outline::{members, outline};

pub(super) fn is_routing(path: &str) -> bool {
    ["config/routes", "config/routing"].iter().any(|it| path.contains(it))
}

pub(super) fn schema(b: &mut Builder, source: &str) {
    let entries = outline(source);
    for (import, within) in members(&entries) {
        let values =
            |key: &'static str| within.iter().filter(move |it| it.key == key).map(|it| it.value);
        // A folder is the `resource` itself, or the `path` within that.
        let mut sources = values("resource").chain(values("path"));
        let Some(folder) = sources.find_map(|it| it.get(it.find("src/")?..)) else { continue };
        let texts = [folder.trim_end_matches('/'), values("prefix").next().unwrap_or_default()];
        b.declaration("Symfony.Component.Routing", "import", import.line..=import.line, &texts);
    }
}
