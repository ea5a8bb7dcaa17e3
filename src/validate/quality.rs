//! A bundle's embedded `quality` section. All are warnings.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::{Findings, Subject};
use crate::model::event::{FINDING_ACCEPTED, FINDING_OPENED, FINDING_RESOLVED};
use crate::model::json::shown;
use crate::model::{CROSS_SURFACE, Graph, Journal, Json, Object};

pub(super) fn check(graph: &Graph, journal: &Journal, found: &mut Findings) {
    let Some(section) = graph.bundle().quality() else { return };
    let criteria = section.field("library").map_or(&[][..], |library| library.list("criteria"));
    let mut check = Check {
        criteria: criteria.iter().filter_map(|one| Some((one.text("id")?, one))).collect(),
        surfaces: HashSet::default(),
        found,
    };
    check.outline(section);
    check.assessments(section.list("assessments"));
    check.findings(section.list("findings"));
    check_events(section, journal, found);
}

struct Check<'a> {
    criteria: HashMap<&'a str, &'a Value>,
    surfaces: HashSet<&'a str>,
    found: &'a mut Findings,
}

impl<'a> Check<'a> {
    fn warn(&mut self, rule: &'static str, at: &str, key: &str, message: &str) {
        self.found.warning(rule, Subject::Bundle, format_args!("quality{at}.{key}"), message);
    }

    fn outline(&mut self, section: &'a Object) {
        let surfaces = section.field("profile").map_or(&[][..], |profile| profile.list("surfaces"));
        for (index, surface) in surfaces.iter().enumerate() {
            if surface.text("id").is_some_and(|id| !self.surfaces.insert(id)) {
                let message =
                    format!("The surface {} is declared twice.", shown(surface.field("id")));
                self.warn(
                    "quality-duplicate-surface",
                    &format!(".profile.surfaces[{index}]"),
                    "id",
                    &message,
                );
            }
        }
        let has_rows =
            !section.list("assessments").is_empty() || !section.list("findings").is_empty();
        if has_rows && self.surfaces.is_empty() {
            self.warn(
                "quality-no-surfaces",
                ".profile",
                "surfaces",
                "There are audit rows, but the profile declares no surface.",
            );
        }
        let criteria = section.field("library").and_then(|library| library.field("criteria"));
        if has_rows && !criteria.is_some_and(Value::is_array) {
            self.warn(
                "quality-library-missing",
                "",
                "library",
                "No criteria are embedded, so every criterion weighs the same.",
            );
        }
        if section.text("framework_version").is_none_or(str::is_empty) {
            let message = "The quality section should say which version of the criteria it used.";
            self.warn("quality-framework-version-missing", "", "framework_version", message);
        }
    }

    fn assessments(&mut self, assessments: &[Value]) {
        let mut cells = HashSet::default();
        for (index, row) in assessments.iter().enumerate() {
            let at = &format!(".assessments[{index}]");
            let name = &format!(
                "The assessment of {} on {}",
                shown(row.field("criterion_id")),
                shown(row.field("surface"))
            );
            self.cell(at, name, row);
            self.range("quality-level-range", (at, name), row, "level", 0..=4);
            if row.text("surface") == Some(CROSS_SURFACE) {
                let message =
                    format!("{name} is in no column: {CROSS_SURFACE} is for findings only.");
                self.warn("quality-cross-surface-assessment", at, "surface", &message);
            }
            if row.filled("evidence").is_none() {
                self.warn(
                    "quality-assessment-no-evidence",
                    at,
                    "evidence",
                    &format!("{name} gives no evidence."),
                );
            }
            if row
                .text("criterion_id")
                .zip(row.text("surface"))
                .is_some_and(|cell| !cells.insert(cell))
            {
                let (path, message) =
                    (format!("quality{at}"), format!("{name} is the second one."));
                self.found.warning("quality-duplicate-assessment", Subject::Bundle, path, message);
            }
        }
    }

    fn findings(&mut self, findings: &[Value]) {
        let mut ids = HashSet::default();
        for (index, row) in findings.iter().enumerate() {
            let (at, name) = (
                &format!(".findings[{index}]"),
                &format!("The finding {}", shown(row.field("id"))),
            );
            self.cell(at, name, row);
            if row.text("id").is_some_and(|id| !ids.insert(id)) {
                self.warn(
                    "quality-duplicate-finding-id",
                    at,
                    "id",
                    &format!("{name} has the id of an earlier one."),
                );
            }
            for key in ["impact", "likelihood"] {
                self.range("quality-risk-range", (at, name), row, key, 1..=5);
            }
            for key in ["severity", "priority"].into_iter().filter(|key| row.field(key).is_some()) {
                let message =
                    format!("{name} stores its {key}, which is derived on every read. Remove it.");
                self.warn("quality-derived-field-stored", at, key, &message);
            }
            if row.text("status") == Some("accepted-risk") && row.filled("detail").is_none() {
                self.warn(
                    "quality-accepted-risk-no-note",
                    at,
                    "detail",
                    &format!("{name} is accepted without a reason."),
                );
            }
        }
    }

    /// The criterion and the surface that a row names.
    fn cell(&mut self, at: &str, name: &str, row: &Value) {
        match row.text("criterion_id").map(|id| self.criteria.get(id)) {
            Some(None) if !self.criteria.is_empty() => {
                let message = format!("{name} names a criterion that is not in the library.");
                self.warn("quality-unknown-criterion", at, "criterion_id", &message);
            }
            Some(Some(criterion)) if criterion.filled("superseded_by").is_some() => {
                let message = format!(
                    "{name} names a criterion that {} replaces.",
                    shown(criterion.field("superseded_by"))
                );
                self.warn("quality-retired-criterion", at, "criterion_id", &message);
            }
            _ => {}
        }
        let Some(surface) = row.text("surface") else { return };
        if !self.surfaces.is_empty() && surface != CROSS_SURFACE && !self.surfaces.contains(surface)
        {
            self.warn(
                "quality-unknown-surface",
                at,
                "surface",
                &format!("{name} names a surface that is not in the profile."),
            );
        }
    }

    fn range(
        &mut self,
        rule: &'static str,
        (at, name): (&str, &str),
        row: &Value,
        key: &str,
        range: RangeInclusive<u8>,
    ) {
        if !range.clone().any(|allowed| row.number(key) == Some(allowed.into())) {
            let message =
                format!("{name} needs a whole {key} from {} to {}.", range.start(), range.end());
            self.warn(rule, at, key, &message);
        }
    }
}

fn check_events(section: &Object, journal: &Journal, found: &mut Findings) {
    let opened = journal.stored().iter().filter(|event| event.kind() == FINDING_OPENED);
    let stored = section.list("findings").iter().filter_map(|finding| finding.text("id"));
    let known: HashSet<&str> =
        opened.filter_map(|event| event.text("finding_id")).chain(stored).collect();
    for (position, event) in journal.stored().iter().enumerate() {
        let it = Subject::Event(position, event);
        if event.is_in_family("quality") && event.actor().is_none() {
            found.warning(
                "quality-event-no-actor",
                it,
                ".actor",
                "a quality event should say who made it.",
            );
        }
        let rule = match event.kind() {
            FINDING_RESOLVED => "quality-resolved-never-opened",
            FINDING_ACCEPTED => "quality-accepted-never-opened",
            _ => continue,
        };
        if event.text("finding_id").is_some_and(|id| !known.contains(id)) {
            let message = format!(
                "it closes {}, a finding that was never opened.",
                shown(event.field("finding_id").as_deref())
            );
            found.warning(rule, it, ".finding_id", message);
        }
    }
}
