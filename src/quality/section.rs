//! A repository's quality files folded into the `quality` section of a bundle.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::Quality;
use super::audit::by_age;
use super::library::BUILT_IN;
use super::state::{latest_assessments, latest_findings};
use crate::model::{Json, Object, Record};

impl Quality {
    /// The product's current state: the latest score of each criterion, and each finding once.
    /// `None` if there are no files to fold.
    pub fn to_section(&self) -> Option<Value> {
        let profile =
            self.profile.json().filter(|_| self.audits.iter().all(|it| it.id.is_some()))?;
        let assessments: Vec<_> =
            latest_assessments(&self.audits).into_values().map(|row| row.json).collect();
        let mut findings = latest_findings(&self.audits);
        findings.sort_by(|(one, _), (other, _)| by_age(one.name(), other.name()));
        let findings: Vec<_> = findings.into_iter().map(|(_, finding)| finding.0).collect();
        Some(json!({
            "framework_version": self.library().version,
            "library": self.folded_pack(),
            "profile": profile,
            "assessments": assessments,
            "findings": findings,
        }))
    }

    /// The pack with the overlay laid over it, since whoever reads the bundle has neither.
    fn folded_pack(&self) -> Value {
        let layers = || {
            [self.pack.as_deref().unwrap_or(&BUILT_IN)].into_iter().chain(self.overlay.as_deref())
        };
        let merged = |list, key| {
            let rows = layers().flat_map(|layer| layer.list(list)).map(|row| (row.text(key), row));
            rows.collect::<IndexMap<_, _>>().into_values().collect::<Vec<_>>()
        };
        let scales: Object =
            layers().filter_map(|layer| layer.object("scales")).flat_map(Object::clone).collect();
        let pack = json!({
            "version": self.library().version,
            "domains": merged("domains", "code"),
            "criteria": merged("criteria", "id"),
            "scales": Some(scales).filter(|scales| !scales.is_empty()),
        });
        Record::without_nulls(pack).to_value()
    }
}
