//! The `quality` section of a bundle, into which a repository's quality files are folded.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::audit::{Audit, Document, by_age};
use super::library::{BUILT_IN, domain_of};
use super::state::{latest_assessments, latest_findings};
use super::{Quality, shape};
use crate::error::{Result, refuse};
use crate::model::{Json, Object};

impl Quality {
    /// From a hosted bundle's section. Its rows can't be mended from here, so an odd one is read as
    /// well as it can be, and left for the validator to report.
    pub fn from_section(section: Option<&Object>) -> Result<Self> {
        let Some(section) = section else {
            return Ok(Self { never_uploaded: true, ..Self::default() });
        };
        if let Err(fault) = shape::require(section, shape::SECTION) {
            refuse!(
                MalformedFile,
                "The project's `quality` section: {fault}. Upload the audit again."
            );
        }
        let document = |json: Value| Document::stored(json.into());
        let (version, scores) = (section.text("framework_version"), section.list("assessments"));
        let pool = Audit {
            scores: document(json!({"framework_version": version, "assessments": scores})),
            findings: document(json!({"findings": section.list("findings")})),
            ..Audit::default()
        };
        let pack = section.field("library").filter(|pack| !pack.list("criteria").is_empty());
        let pack = Some(pack.cloned().unwrap_or_else(|| implied_pack(section)).into());
        let profile = document(section.field("profile").cloned().unwrap_or_default());
        Ok(Self { profile, pack, audits: vec![pool], ..Self::default() }.loaded())
    }

    /// The product's current state: the latest score of each criterion, and each finding once.
    /// `None` if there are no files to fold.
    pub fn to_section(&self) -> Option<Value> {
        if self.audits.iter().any(|audit| audit.id.is_none()) {
            return None;
        }
        let profile = self.profile.json()?;
        let assessments: Vec<_> =
            latest_assessments(&self.audits).into_values().map(|row| row.json).collect();
        let mut findings = latest_findings(&self.audits);
        findings.sort_by(|one, other| by_age(one.audit.name(), other.audit.name()));
        let findings: Vec<_> = findings.into_iter().map(|finding| finding.json).collect();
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
        let mut pack = json!({
            "version": self.library().version,
            "domains": merged("domains", "code"),
            "criteria": merged("criteria", "id"),
        });
        if !scales.is_empty() {
            pack["scales"] = scales.into();
        }
        pack
    }
}

/// The pack that the criterion ids imply, for a section that embeds none.
fn implied_pack(section: &Object) -> Value {
    let rows = section.list("assessments").iter().chain(section.list("findings"));
    let ids: BTreeSet<&str> = rows.filter_map(|row| row.text("criterion_id")).collect();
    let codes: BTreeSet<&str> = ids.iter().map(|id| domain_of(id)).collect();
    let criterion = |id| json!({"id": id, "domain": domain_of(id), "weight": 1});
    json!({
        "version": section.text("framework_version"),
        "domains": Vec::from_iter(codes.iter().map(|code| json!({"code": code}))),
        "criteria": Vec::from_iter(ids.into_iter().map(criterion)),
        "scales": section.field("library").field("scales"),
    })
}
