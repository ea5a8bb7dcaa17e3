//! The report: one HTML file that holds every view of a map, and asks the network for nothing.
//!
//! Each file here gathers the projections of one view and hands them to its template in
//! `templates/report/`. Every view is rendered now; the page's script only chooses which to show.

mod changes;
mod drawing;
mod flows;
mod history;
mod maps;
mod nodes;
mod overview;
mod quality;
mod templates;
mod text;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};
use sha2::{Digest, Sha256};

use self::history::History;
use self::quality::Grades;
use self::templates::{Templates, shown};
use crate::code::proof::Proof;
use crate::code::{Workspace, lookup};
use crate::error::Result;
use crate::model::{ProductMap, args};
use crate::quality::Quality;
use crate::validate::validate;

const STYLESHEET: &str = include_str!("../../../templates/report/report.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 3] = [
    include_str!("../../../templates/report/drawing.mjs"),
    include_str!("../../../templates/report/nodes.mjs"),
    include_str!("../../../templates/report/router.mjs"),
];

/// The same map and code give the same bytes.
pub(crate) fn report(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    asked: args::RenderReport,
) -> Result<String> {
    let graph = map.graph();
    let templates = &Templates::new(graph, asked.online.clone())?;
    let title = graph.project().filled("title").unwrap_or("Product map");
    let since = changes::since(templates, map, workspace, &asked)?;
    let (proof, _) = Proof::with_note(graph, workspace, asked.results.as_deref())?;
    let code = changes::code(map, workspace);
    // Whatever keeps this from working fails the check too, and is shown there.
    let code_by_node = lookup::code_of_every_node(graph, workspace).unwrap_or_default();

    // The drawings take as long as all else, so other threads make them meanwhile.
    let [mut flows, mut maps] = [Ok(Value::UNDEFINED), Ok(Value::UNDEFINED)];
    let (overview, mut views) = rayon::in_place_scope(|scope| -> Result<_> {
        scope.spawn(|_| maps = maps::view(templates, graph));
        scope.spawn(|_| flows = flows::view(templates, graph));
        let (history, grades) = (History::of(templates, map)?, Grades::of(map, quality)?);
        let verdict = shown(&validate(map));
        let common = context! { title, verdict, code, since, quality => grades.shown.clone() };
        let piece = |name| templates.piece(name, common.clone());
        let mut views = vec![piece("problems")?];
        views.extend(nodes::views(templates, map, &code_by_node, &history, &grades)?);
        views.extend([history.view, piece("quality")?, piece("changes")?]);
        let overview = overview::about(map, &proof, common.clone())?;
        Ok((templates.piece("overview", overview)?, views))
    })?;
    views.extend([flows?, maps?]);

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

/// The scripts as one module. They import each other only so that each can be checked on its own.
/// A browser hashes the script with Unix line ends, whichever a checkout has.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
