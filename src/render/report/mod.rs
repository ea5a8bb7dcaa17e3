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

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};
use sha2::{Digest, Sha256};

use self::history::Story;
use self::maps::Atlas;
use self::quality::Grades;
use self::templates::Templates;
use crate::code::check::{Check, check};
use crate::code::{Workspace, lookup};
use crate::error::{ErrorKind, Result};
use crate::model::{ProductMap, args};
use crate::projection::detail::Code;
use crate::projection::diff::{Diff, diff};
use crate::quality::Quality;

const STYLESHEET: &str = include_str!("../../../templates/report/report.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 3] = [
    include_str!("../../../templates/report/drawing.mjs"),
    include_str!("../../../templates/report/nodes.mjs"),
    include_str!("../../../templates/report/router.mjs"),
];

/// All that a report shows. A part that couldn't be read is shown as its error.
struct Sources<'a> {
    map: &'a ProductMap,
    quality: &'a Quality,
    /// The whole map against the code.
    check: Result<Check>,
    /// By each node's position.
    code: Vec<Code>,
    since: Option<Since>,
}

/// What has changed since a revision.
struct Since {
    base: String,
    /// `None` for a hosted project, which has no revisions.
    diff: Option<Diff>,
    /// `None` for a map that says nothing about the code.
    check: Option<Check>,
}

fn since(map: &ProductMap, workspace: &dyn Workspace, base: &str, head: &str) -> Result<Since> {
    let is_linked = lookup::is_linked(map.graph());
    let diff = match workspace.merge_base(base, head) {
        // A hosted map has no revisions, but the code that it is checked against has.
        Err(error) if is_linked && error.kind() == ErrorKind::Unsupported => None,
        commit => Some(diff(&workspace.map_at(&commit?)?, map)),
    };
    let check = is_linked.then(|| check(map.graph(), workspace, Some(base))).transpose()?;
    Ok(Since { base: base.to_owned(), diff, check })
}

/// The same map and code give the same bytes.
pub(crate) fn report(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    asked: args::RenderReport,
) -> Result<String> {
    let (graph, head) = (map.graph(), asked.revision.as_deref().unwrap_or("HEAD"));
    let sources = &Sources {
        map,
        quality,
        since: asked.base.map(|base| since(map, workspace, &base, head)).transpose()?,
        check: check(graph, workspace, None),
        // Whatever keeps this from working fails the check too, and is shown there.
        code: lookup::code_of_every_node(graph, workspace).unwrap_or_default(),
    };
    let templates = &Templates::new(graph, asked.online)?;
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
            revision => asked.revision,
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
    let (story, grades) = (Story::of(templates, map)?, Grades::of(map, sources.quality)?);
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
