//! Quality files that were edited by hand. A known word in another letter case is read as that word,
//! and one that matches nothing is reported.

use serde_json::Value;

use super::Quality;
use super::audit::{Audit, Document, Topic};
use super::library::Library;
use super::profile::Profile;
use crate::error::quoted;
use crate::model::words::{Cost, FindingStatus};
use crate::model::{CROSS_SURFACE, Json, Platform, Word};

const MOST_NAMED: usize = 5;

impl Quality {
    /// Gives each known word its proper spelling, in memory. A later write to a file saves it so.
    pub(super) fn respell(&mut self) {
        respell_rows(&mut self.profile, "surfaces", &[("platform", Platform::VOCABULARY.words)]);
        let terms = Self { audits: Vec::new(), ..self.clone() };
        let mut surfaces: Vec<&str> = terms.profile().surfaces.into_keys().collect();
        surfaces.push(CROSS_SURFACE);
        // Without an audit there is nothing to respell, and the built-in pack need not be parsed.
        let criteria = if self.audits.is_empty() { Vec::new() } else { terms.library().ids() };
        let known = [
            ("criterion_id", &criteria[..]),
            ("surface", &surfaces),
            ("status", FindingStatus::VOCABULARY.words),
            ("cost", Cost::VOCABULARY.words),
        ];
        for audit in &mut self.audits {
            respell_rows(&mut audit.scores, "assessments", &known[..2]);
            respell_rows(&mut audit.findings, "findings", &known);
        }
    }

    /// A sentence for each word of any audit that matches nothing.
    pub fn strays(&self) -> Vec<String> {
        self.strays_in(&self.audits)
    }

    /// The same for some audits, as a result's `note`.
    pub(super) fn strays_note(&self, audits: &[Audit]) -> Option<String> {
        let mut strays = self.strays_in(audits);
        if strays.len() > MOST_NAMED {
            let more = strays.split_off(MOST_NAMED).len();
            strays.push(format!("`arkaik-mcp doctor` lists {more} more."));
        }
        if strays.is_empty() { None } else { Some(strays.join(" ")) }
    }

    fn strays_in(&self, audits: &[Audit]) -> Vec<String> {
        let (profile, library) = (self.profile(), self.library());
        let mut strays = Vec::new();
        for audit in audits {
            let of =
                audit.id().map(|id| format!(" of the audit {}", quoted(id))).unwrap_or_default();
            for row in audit.assessments() {
                if let Some(fault) = stray_topic(row.topic, &profile, &library) {
                    strays.push(format!("The score for {}{of} {fault}.", quoted(row.topic.0)));
                }
            }
            for finding in audit.findings() {
                let (id, status) = (finding.id(), finding.status());
                let mut tell =
                    |fault| strays.push(format!("The finding {}{of} {fault}.", quoted(id)));
                if FindingStatus::parse(status).is_none() {
                    tell(format!("has the unknown status {}, and counts as open", quoted(status)));
                }
                if let Some(fault) = stray_topic(finding.topic(), &profile, &library) {
                    tell(fault);
                }
            }
        }
        strays
    }
}

fn stray_topic((id, surface): Topic, profile: &Profile, library: &Library) -> Option<String> {
    let fault = if !profile.surfaces.is_empty() && profile.check_finding_surface(surface).is_err() {
        format!("is on {}, which is no surface of the profile", quoted(surface))
    } else if library.get(id).is_none() {
        format!("names {}, which is no criterion", quoted(id))
    } else {
        return None;
    };
    Some(fault + ", so it is in no grade")
}

/// `known` has the proper words for some of the rows' keys. A clean document is not copied.
fn respell_rows(document: &mut Document, list: &str, known: &[(&str, &[&str])]) {
    let mut slips = Vec::new();
    for (position, row) in document.json().list(list).iter().enumerate() {
        for (key, words) in known {
            let Some(typed) = row.text(key).filter(|typed| !words.contains(typed)) else {
                continue;
            };
            let meant = words.iter().find(|word| word.eq_ignore_ascii_case(typed.trim()));
            slips.extend(meant.map(|meant| (position, *key, Value::from(*meant))));
        }
    }
    if !slips.is_empty() {
        let mut json = document.json().cloned().unwrap_or_default();
        for (position, key, meant) in slips {
            json[list][position][key] = meant;
        }
        *document = Document::stored(json.into());
    }
}
