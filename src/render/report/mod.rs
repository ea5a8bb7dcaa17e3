//! The report: one HTML file that holds every view of a map, and asks the network for nothing.
//!
//! A view that is shown whole, such as the overview, is written here from its template in
//! `templates/report/`. The views of single nodes would repeat the map many times over, so the page
//! holds their data once, as blocks of JSON, and its scripts arrange it. Either way, every answer
//! is a projection's.

mod areas;
mod changes;
mod code;
mod data;
mod details;
mod drawing;
mod edges;
mod edits;
mod events;
mod flows;
mod history;
mod maps;
mod nodes;
mod overview;
mod quality;
mod search;
mod story;
mod templates;
mod text;
mod words;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};
use sha2::{Digest, Sha256};

use self::areas::Areas;
use self::changes::Changes;
use self::data::block;
use self::edges::{Edges, Evidence};
use self::events::Events;
use self::history::History;
use self::nodes::Lists;
use self::quality::Grades;
use self::templates::{Templates, shown};
use crate::code::proof::Proof;
use crate::code::{Workspace, lookup};
use crate::error::{ErrorKind, Result};
use crate::model::{Event, ProductMap, args};
use crate::quality::Quality;
use crate::validate::validate;

macro_rules! files {
    ($extension:literal: $($name:literal),*) => {
        &[$(include_str!(concat!("../../../templates/report/", $name, $extension))),*]
    };
}

const STYLES: &[&str] = files![".css": "base", "views", "pictures", "print"];
/// Each comes after those that it imports.
const SCRIPTS: &[&str] = files![".mjs":
    "data", "dom", "address", "parts", "stem", "query", "lexicon", "search", "graph", "evidence",
    "events", "browse", "flows", "node", "wires", "explorer", "drawing", "maps", "written", "router"
];

/// The same map and code give the same bytes.
pub(crate) fn report(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    asked: args::RenderReport,
) -> Result<String> {
    let graph = map.graph();
    // These need nothing but the map, so other threads make them meanwhile.
    let [mut maps, mut search, mut events] = [(); 3].map(|()| Ok(Value::UNDEFINED));
    let (page, mut blocks) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| maps = maps::all(graph).and_then(|maps| block("maps", &maps)));
        scope.spawn(|_| search = block("search", &search::Index::of(graph)));
        scope.spawn(|_| events = block("events", &Events::of(map)));
        contents(map, quality, workspace, &asked)
    })?;
    blocks.extend([maps?, search?, events?]);

    let script = joined(SCRIPTS);
    let about = context! {
        blocks,
        revision => asked.revision,
        version => env!("CARGO_PKG_VERSION"),
        stylesheet => Value::from_safe_string(joined(STYLES)),
        script_hash => BASE64_STANDARD.encode(Sha256::digest(&script)),
        script => Value::from_safe_string(script),
        ..page.about
    };
    page.templates.render("page", about)
}

struct Page {
    templates: Templates,
    /// What the frame knows: the title and the written views.
    about: Value,
}

/// The written views, and the blocks that depend on the code or the audits.
fn contents(
    map: &ProductMap,
    quality: &Quality,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
) -> Result<(Page, Vec<Value>)> {
    let graph = map.graph();
    let templates = Templates::new(graph, asked.online.clone())?;
    let base = base(map, workspace, asked)?;
    let changes = base.as_ref().map(|base| Changes::of(base, map)).transpose()?;
    let (proof, _) = Proof::with_note(graph, workspace, asked.results.as_deref())?;
    // Whatever keeps this from working fails the check too, and is shown there.
    let code = lookup::code_of_every_node(graph, workspace).unwrap_or_default();
    let (history, grades) = (History::of(&templates, map)?, Grades::of(map, quality)?);
    let (areas, lists) = (Areas::of(graph), Lists::of(graph, &proof)?);
    let rows = nodes::rows(graph, &proof, &areas);

    let last_event = map.journal().ordered().last().map(Event::ts);
    let as_of = last_event.max(graph.project().filled("updated_at"));
    let common = context! {
        title => graph.project().filled("title").unwrap_or("Product map"),
        as_of => as_of.map(text::day),
        code_online => asked.online.as_ref().map(|online| online.root.clone()),
        verdict => shown(&validate(map)),
        quality => grades.shown.clone(),
        code => code::whole(map, workspace, asked),
        base => asked.base.clone(),
        since => code::since(map, workspace, asked)?,
        diff => changes.as_ref().map(|changes| changes.shown.clone()),
    };
    let mut views = history.views.clone();
    for name in ["quality", "code", "changes", "problems"] {
        views.push(templates.view(name, name, common.clone())?);
    }
    let figures = overview::figures(map, &rows, &lists, &areas, &proof);
    let releases = context! { releases => history.index.clone(), ..figures };
    let overview =
        templates.render("overview", context! { standing => releases, ..common.clone() })?;

    let blocks = vec![
        block("words", &words::tables())?,
        block("online", &asked.online)?,
        block("nodes", &rows)?,
        block("lists", &lists)?,
        block("groups", &areas.groups)?,
        block("edges", &Edges::of(graph))?,
        block("evidence", &Evidence::of(graph, &code))?,
        block("details", &details::all(map, &code, &proof, &history, &grades))?,
        block("flows", &flows::all(graph))?,
        block("shipments", &history.shipments)?,
        block("findings", &grades.findings)?,
        block("picture", &changes.as_ref().map(|changes| &changes.picture))?,
    ];
    let about = context! { views, overview => Value::from_safe_string(overview), ..common };
    Ok((Page { templates, about }, blocks))
}

/// The map as it was where the work parted from the base, if there is one.
fn base(
    map: &ProductMap,
    workspace: &dyn Workspace,
    asked: &args::RenderReport,
) -> Result<Option<ProductMap>> {
    let Some(base) = &asked.base else { return Ok(None) };
    match workspace.merge_base(base, asked.revision.as_deref().unwrap_or("HEAD")) {
        // A hosted map has no revisions, but the code that it is checked against has.
        Err(error) if lookup::is_linked(map.graph()) && error.kind() == ErrorKind::Unsupported => {
            Ok(None)
        }
        commit => Ok(Some(workspace.map_at(&commit?)?)),
    }
}

/// Several files as one, without their comments. The scripts import each other only so that each
/// can be checked on its own. A browser hashes a script with Unix line ends, whichever a checkout has.
fn joined(files: &[&str]) -> String {
    let lines = files.iter().flat_map(|file| file.lines()).map(str::trim_start);
    let is_comment = |line: &str| {
        let is_whole =
            line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        is_whole || line.starts_with("//") || line.starts_with("* ") || line == "*/"
    };
    let lines =
        lines.filter(|line| !line.is_empty() && !line.starts_with("import ") && !is_comment(line));
    lines.collect::<Vec<_>>().join("\n")
}
