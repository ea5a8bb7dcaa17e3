//! A bundle's embedded `quality` section. All are warnings.

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::{Findings, Subject};
use crate::error::quoted;
use crate::model::event::{FINDING_ACCEPTED, FINDING_OPENED, FINDING_RESOLVED};
use crate::model::json::shown;
use crate::model::{CROSS_SURFACE, Graph, Journal, Json, Object};

pub(super) fn check(graph: &Graph, journal: &Journal, found: &mut Findings) {
    let Some(section) = graph.bundle().quality() else { return };
    let library = section.field("library");
    let criteria = library.list("criteria").iter().filter_map(|one| Some((one.text("id")?, one)));
    let profile = section.field("profile");
    let mut surfaces = HashSet::default();
    for (index, surface) in profile.list("surfaces").iter().enumerate() {
        if surface.text("id").is_some_and(|id| !surfaces.insert(id)) {
            let path = format!("quality.profile.surfaces[{index}].id");
            let message = format!("The surface {} is declared twice.", shown(surface.field("id")));
            found.warning("quality-duplicate-surface", Subject::Bundle, path, message);
        }
    }
    let has_rows = !section.list("assessments").is_empty() || !section.list("findings").is_empty();
    if has_rows && surfaces.is_empty() {
        let message = "There are audit rows, but the profile declares no surface.";
        found.warning("quality-no-surfaces", Subject::Bundle, "quality.profile.surfaces", message);
    }
    if has_rows && !library.field("criteria").is_some_and(Value::is_array) {
        let message = "No criteria are embedded, so every criterion weighs the same.";
        found.warning("quality-library-missing", Subject::Bundle, "quality.library", message);
    }
    if section.text("framework_version").is_none_or(str::is_empty) {
        let it = Subject::Part("quality", "The quality section");
        let message = "should say which version of the criteria it used.";
        found.warning("quality-framework-version-missing", it, ".framework_version", message);
    }
    let grid = Grid { criteria: criteria.collect(), surfaces };
    grid.check_assessments(section.list("assessments"), found);
    grid.check_findings(section.list("findings"), found);
    check_events(section, journal, found);
}

/// The criteria and the surfaces that a row may name.
struct Grid<'a> {
    criteria: HashMap<&'a str, &'a Value>,
    surfaces: HashSet<&'a str>,
}

impl Grid<'_> {
    fn check_assessments(&self, assessments: &[Value], found: &mut Findings) {
        let mut cells = HashSet::default();
        for (index, row) in assessments.iter().enumerate() {
            let [criterion, surface] = ["criterion_id", "surface"].map(|key| shown(row.field(key)));
            let name = format!("The assessment of {criterion} on {surface}");
            let it = Subject::Part(&format!("quality.assessments[{index}]"), &name);
            self.check_cell(it, row, found);
            if let Some(message) = out_of_range(row, "level", 0, 4) {
                found.warning("quality-level-range", it, ".level", message);
            }
            if row.text("surface") == Some(CROSS_SURFACE) {
                let message = format!("is in no column: {CROSS_SURFACE} is for findings only.");
                found.warning("quality-cross-surface-assessment", it, ".surface", message);
            }
            if row.filled("evidence").is_none() {
                let message = "gives no evidence.";
                found.warning("quality-assessment-no-evidence", it, ".evidence", message);
            }
            let cell = row.text("criterion_id").zip(row.text("surface"));
            if cell.is_some_and(|cell| !cells.insert(cell)) {
                found.warning("quality-duplicate-assessment", it, "", "is the second one.");
            }
        }
    }

    fn check_findings(&self, findings: &[Value], found: &mut Findings) {
        let mut ids = HashSet::default();
        for (index, row) in findings.iter().enumerate() {
            let name = format!("The finding {}", shown(row.field("id")));
            let it = Subject::Part(&format!("quality.findings[{index}]"), &name);
            self.check_cell(it, row, found);
            if row.text("id").is_some_and(|id| !ids.insert(id)) {
                let message = "has the id of an earlier one.";
                found.warning("quality-duplicate-finding-id", it, ".id", message);
            }
            for key in ["impact", "likelihood"] {
                if let Some(message) = out_of_range(row, key, 1, 5) {
                    found.warning("quality-risk-range", it, format_args!(".{key}"), message);
                }
            }
            for key in ["severity", "priority"].into_iter().filter(|key| row.field(key).is_some()) {
                let message =
                    format!("stores its {key}, which is derived on every read. Remove it.");
                found.warning("quality-derived-field-stored", it, format_args!(".{key}"), message);
            }
            if row.text("status") == Some("accepted-risk") && row.filled("detail").is_none() {
                let message = "is accepted without a reason.";
                found.warning("quality-accepted-risk-no-note", it, ".detail", message);
            }
        }
    }

    fn check_cell(&self, it: Subject, row: &Value, found: &mut Findings) {
        match row.text("criterion_id").map(|id| self.criteria.get(id)) {
            Some(None) if !self.criteria.is_empty() => {
                let message = "names a criterion that is not in the library.";
                found.warning("quality-unknown-criterion", it, ".criterion_id", message);
            }
            Some(Some(criterion)) if let Some(successor) = criterion.filled("superseded_by") => {
                let message = format!("names a criterion that {} replaces.", quoted(successor));
                found.warning("quality-retired-criterion", it, ".criterion_id", message);
            }
            _ => {}
        }
        let is_unknown = |surface| surface != CROSS_SURFACE && !self.surfaces.contains(surface);
        if !self.surfaces.is_empty() && row.text("surface").is_some_and(is_unknown) {
            let message = "names a surface that is not in the profile.";
            found.warning("quality-unknown-surface", it, ".surface", message);
        }
    }
}

fn out_of_range(row: &Value, key: &str, least: u8, most: u8) -> Option<String> {
    let fits = (least..=most).any(|allowed| row.number(key) == Some(allowed.into()));
    if fits { None } else { Some(format!("needs a whole {key} from {least} to {most}.")) }
}

fn check_events(section: &Object, journal: &Journal, found: &mut Findings) {
    let opened = journal.stored().iter().filter(|event| event.kind() == FINDING_OPENED);
    let stored = section.list("findings").iter().filter_map(|finding| finding.text("id"));
    let known: HashSet<&str> =
        opened.filter_map(|event| event.text("finding_id")).chain(stored).collect();
    for (position, event) in journal.stored().iter().enumerate() {
        let it = Subject::Event(position, event);
        if event.is_in_family("quality") && event.actor().is_none() {
            let message = "a quality event should say who made it.";
            found.warning("quality-event-no-actor", it, ".actor", message);
        }
        let rule = match event.kind() {
            FINDING_RESOLVED => "quality-resolved-never-opened",
            FINDING_ACCEPTED => "quality-accepted-never-opened",
            _ => continue,
        };
        if let Some(id) = event.text("finding_id").filter(|id| !known.contains(id)) {
            let message = format!("it closes {}, a finding that was never opened.", quoted(id));
            found.warning(rule, it, ".finding_id", message);
        }
    }
}
