//! Everything stored about a product's quality, from a repository's files or a hosted bundle.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexMap;
use jiff::Timestamp;
use serde_json::Value;

use super::audit::{self, Assessment, Audit, AuditFinding, Document, Topic};
use super::library::Library;
use super::profile::Profile;
use super::scales::Scales;
use super::shape;
use crate::error::{Error, ErrorKind, Result, quoted, refuse};
use crate::model::json::shown;
use crate::model::time;
use crate::model::words::FindingStatus;

const PROFILE: &str = "profile.json";

/// Cloning shares the documents, and a write copies only the one that it changes.
#[derive(Clone, Default)]
pub(crate) struct Quality {
    pub(super) profile: Document,
    /// The pack that replaces the built-in one.
    pub(super) pack: Option<Arc<Value>>,
    pub(super) overlay: Option<Arc<Value>>,
    /// Oldest first.
    pub(super) audits: Vec<Audit>,
    /// A hosted project whose bundle has no `quality` section.
    pub(super) never_uploaded: bool,
    /// Why all of the above is empty, for a tool that can do without it.
    pub fault: Option<Error>,
}

impl Quality {
    /// From the files under `docs/quality`, each named by its path from there.
    pub fn from_files(files: &[(String, Arc<Value>)]) -> Result<Self> {
        let mut quality = Self::default();
        let mut audits = BTreeMap::new();
        for (path, json) in files {
            let document = Document::stored(json.clone());
            let expected = match path.split('/').collect::<Vec<_>>()[..] {
                [PROFILE] => {
                    quality.profile = document;
                    shape::PROFILE
                }
                ["library.json"] => {
                    quality.pack = Some(json.clone());
                    shape::PACK
                }
                ["criteria.custom.json"] => {
                    quality.overlay = Some(json.clone());
                    shape::OVERLAY
                }
                ["audits", id, audit::SCORES] => {
                    audits.entry(id).or_insert_with(|| Audit::named(id)).scores = document;
                    shape::SCORES
                }
                ["audits", id, audit::FINDINGS] => {
                    audits.entry(id).or_insert_with(|| Audit::named(id)).findings = document;
                    shape::FINDINGS
                }
                _ => continue,
            };
            let misshapen = || format!("it must be an object, but is {}", shown(Some(json)));
            let fields = json.as_object().ok_or_else(misshapen);
            if let Err(fault) = fields.and_then(|fields| shape::require(fields, expected)) {
                refuse!(
                    MalformedFile,
                    "docs/quality/{path}: {fault}. Mend that file, then try again."
                );
            }
        }
        quality.audits = audits.into_values().collect();
        quality.audits.sort_by(|one, other| audit::by_age(one.name(), other.name()));
        Ok(quality.loaded())
    }

    /// The last step of loading, once all the documents are there.
    pub(super) fn loaded(mut self) -> Self {
        let scales = self.scales();
        self.audits.iter_mut().for_each(|audit| audit.scales = scales);
        self.respell();
        self
    }

    pub fn unreadable(fault: Error) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// What a write changed, as (path from `docs/quality`, new content).
    pub fn changed_files(&self) -> Vec<(String, Vec<u8>)> {
        let profile = self.profile.changed_bytes().map(|bytes| (PROFILE.to_owned(), bytes));
        profile.into_iter().chain(self.audits.iter().flat_map(Audit::changed_files)).collect()
    }

    pub(super) fn library(&self) -> Library<'_> {
        Library::new(self.pack.as_deref(), self.overlay.as_deref())
    }

    fn scales(&self) -> Scales {
        Scales::new(self.pack.as_deref(), self.overlay.as_deref())
    }

    /// The profile, which has no surfaces if none was chosen.
    pub(super) fn profile(&self) -> Profile<'_> {
        Profile::new(self.profile.json())
    }

    pub(super) fn required_profile(&self) -> Result<Profile<'_>> {
        self.require_upload()?;
        if self.profile.json().is_none() {
            refuse!(
                NotFound,
                "There is no docs/quality/{PROFILE}, which says what is audited. A person chooses \
                 the surfaces once, as in `arkaik-mcp profile --surface web --surface api`."
            );
        }
        Ok(self.profile())
    }

    pub(super) fn require_upload(&self) -> Result<()> {
        if self.never_uploaded {
            refuse!(
                NotFound,
                "No audit was uploaded to this hosted project yet. Run one in a checkout, and \
                 upload a bundle that has its `quality` section."
            );
        }
        Ok(())
    }

    /// Every finding that is open, whichever audit opened it.
    pub(super) fn open_findings(&self) -> Vec<AuditFinding<'_>> {
        let mut open = latest_findings(&self.audits);
        open.retain(|finding| finding.is(FindingStatus::Open));
        open
    }

    /// The audit with that id, or else the newest.
    pub(super) fn audit(&self, id: Option<&str>) -> Result<&Audit> {
        let Some(id) = id else {
            let advice = "There is no audit yet. The first kritik_score starts one.";
            return self.audits.last().ok_or_else(|| Error::new(ErrorKind::NotFound, advice));
        };
        let found = self.audits.iter().find(|audit| audit.id() == Some(id));
        found.ok_or_else(|| Error::unknown("audit", id, self.audits.iter().filter_map(Audit::id)))
    }

    /// The audit that a write goes to: the named one, else the newest, else this month's.
    pub(super) fn audit_for_write(
        &mut self,
        id: Option<&str>,
        now: Timestamp,
    ) -> Result<(String, &mut Audit)> {
        let month = || time::format(now).chars().take("YYYY-MM".len()).collect();
        let id: String = id.or_else(|| self.audits.last()?.id()).map_or_else(month, str::to_owned);
        let position = match self.audits.binary_search_by(|it| audit::by_age(it.name(), &id)) {
            Ok(position) => position,
            Err(position) => {
                audit::check_new_id(&id)?;
                let folded = id.to_lowercase();
                let mut others = self.audits.iter().filter_map(Audit::id);
                if let Some(twin) = others.find(|other| other.to_lowercase() == folded) {
                    refuse!(
                        InvalidArguments,
                        "The audits {} and {} would share a folder on a disk that ignores letter \
                         case. Use the existing id, or another one.",
                        quoted(&id),
                        quoted(twin)
                    );
                }
                self.audits.insert(position, Audit { scales: self.scales(), ..Audit::named(&id) });
                position
            }
        };
        Ok((id, &mut self.audits[position]))
    }
}

/// Each finding once, as its copy in the newest audit stands. The newest come first.
pub(super) fn latest_findings(audits: &[Audit]) -> Vec<AuditFinding<'_>> {
    let (mut latest, mut seen) = (Vec::new(), HashSet::default());
    for audit in audits.iter().rev() {
        latest.extend(audit.findings().filter(|finding| !seen.contains(finding.id())));
        seen.extend(audit.findings().map(AuditFinding::id));
    }
    latest
}

/// The latest score of each criterion on each surface.
pub(super) fn latest_assessments(audits: &[Audit]) -> IndexMap<Topic<'_>, Assessment<'_>> {
    audits.iter().flat_map(Audit::assessments).map(|row| (row.topic, row)).collect()
}
