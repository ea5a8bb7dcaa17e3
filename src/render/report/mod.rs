//! The report: one HTML file that holds every view of a map, and asks the network for nothing.
//!
//! Each file here gathers the projections of one view and hands them to its template in
//! `templates/report/`. Every view is rendered now; the page's script only chooses which to show.

mod changes;
mod drawing;
mod flows;
mod history;
mod layout;
mod maps;
mod nodes;
mod overview;
mod quality;
mod templates;
mod text;
mod wording;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};
use sha2::{Digest, Sha256};

use self::history::Story;
use self::maps::Atlas;
use self::quality::Grades;
use self::templates::Templates;
use crate::code::check::Check;
use crate::error::{Error, ErrorKind, Result};
use crate::model::ProductMap;
use crate::projection::detail::Code;
use crate::projection::diff::Diff;
use crate::quality::Quality;

const STYLESHEET: &str = include_str!("../../../templates/report/report.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 3] = [
    include_str!("../../../templates/report/drawing.mjs"),
    include_str!("../../../templates/report/nodes.mjs"),
    include_str!("../../../templates/report/router.mjs"),
];

/// All that a report shows. A part that couldn't be read is shown as its error.
pub(crate) struct Sources<'a> {
    pub map: &'a ProductMap,
    pub quality: Result<&'a Quality>,
    /// The revision that the map is from, unless it is today's.
    pub revision: Option<&'a str>,
    /// The whole map against the code.
    pub check: Result<Check>,
    /// By each node's position.
    pub code: Vec<Code>,
    /// The address of a file or of one of its lines, where the code is online.
    pub code_url: Option<CodeUrl>,
    pub since: Option<Since>,
}

/// It is given a path that is already escaped for an address.
pub(crate) type CodeUrl = Arc<dyn Fn(&str, Option<usize>) -> String + Send + Sync>;

/// What has changed since a revision.
pub(crate) struct Since {
    pub base: String,
    /// `None` for a hosted project, which has no revisions.
    pub diff: Option<Diff>,
    /// `None` for a map that says nothing about the code.
    pub check: Option<Check>,
}

/// The same sources give the same bytes.
pub(crate) fn report(sources: &Sources) -> Result<String> {
    let graph = sources.map.graph();
    let templates = &Templates::new(graph, sources.code_url.clone())?;
    let title = graph.project().filled("title").unwrap_or("Product map");

    // The drawings take as long as all else. A second thread starts on them, and this one helps
    // with the maps that are left once it has written the other views.
    let atlas = Atlas::of(templates, graph)?;
    let mut flows = Ok(Vec::new());
    let written = rayon::in_place_scope(|scope| {
        scope.spawn(|_| flows = flows::views(templates, graph).inspect(|_| atlas.draw()));
        other_views(templates, sources, title).inspect(|_| atlas.draw())
    });
    let (overview, mut views) = written?;
    views.extend(flows?);
    views.extend(atlas.views()?);

    let script = script();
    templates.render(
        "page",
        context! {
            title,
            overview,
            views,
            revision => sources.revision,
            version => env!("CARGO_PKG_VERSION"),
            stylesheet => Value::from_safe_string(STYLESHEET.to_owned()),
            script_hash => BASE64_STANDARD.encode(Sha256::digest(&script)),
            script => Value::from_safe_string(script),
        },
    )
}

/// The overview, and then every view but it, the flows and the maps.
fn other_views(
    templates: &Templates,
    sources: &Sources,
    title: &str,
) -> Result<(Value, Vec<Value>)> {
    let map = sources.map;
    let (story, grades) = (Story::of(templates, map)?, Grades::of(map, &sources.quality)?);
    let code = changes::code(sources);
    let (overview, mut views) = overview::views(templates, map, title, &grades, &code)?;
    views.extend(nodes::views(templates, sources, &story, &grades)?);
    views.extend(story.view(templates)?);
    views.extend(grades.view(templates)?);
    views.extend(changes::view(templates, sources, &story, &code)?);
    Ok((overview, views))
}

/// The scripts as one module. They import each other only so that each can be checked on its own.
/// A browser hashes the script with Unix line ends, whichever a checkout has.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}

/// A tool's typed arguments. Those that are left out are absent, as they are in a call.
fn arguments<T: serde::de::DeserializeOwned>(given: serde_json::Value) -> Result<T> {
    serde_json::from_value(given).map_err(|error| {
        Error::new(ErrorKind::Internal, format!("The report met a fault in arkaik-mcp: {error}"))
    })
}
