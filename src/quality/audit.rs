//! One audit's two documents, and the rows in them.

use std::cmp::Ordering;
use std::sync::Arc;

use serde_json::{Value, json};

use super::scales::Scales;
use crate::error::{Result, quoted, refuse};
use crate::model::words::{Cost, FindingStatus, Priority, Severity};
use crate::model::{Json, Object, Word};

pub(super) const SCORES: &str = "scores.json";
pub(super) const FINDINGS: &str = "findings.json";
pub(super) const TOP_LEVEL: u64 = 4;
const VERSION: &str = "framework_version";
const MAX_ID_BYTES: usize = 100;

/// A file's JSON, if the file exists, and whether a write has changed it.
#[derive(Clone, Default)]
pub(super) struct Document {
    json: Option<Arc<Value>>,
    changed: bool,
}

impl Document {
    pub fn stored(json: Arc<Value>) -> Self {
        Self { json: Some(json), changed: false }
    }

    pub fn json(&self) -> Option<&Value> {
        self.json.as_deref()
    }

    /// The file's object, to be written when the write commits.
    pub fn edit(&mut self) -> &mut Value {
        self.changed = true;
        self.json.take_if(|json| !json.is_object());
        Arc::make_mut(self.json.get_or_insert_with(|| json!({}).into()))
    }

    pub fn changed_bytes(&self) -> Option<Vec<u8>> {
        if self.changed { Some(format!("{:#}\n", self.json()?).into_bytes()) } else { None }
    }

    fn rows(&self, key: &str) -> &[Value] {
        self.json().map_or(&[], |json| json.list(key))
    }

    /// The list under `key`. A new file gets its keys in the order that other tools use.
    fn edit_rows(&mut self, audit_id: Option<&str>, key: &str, version: &str) -> &mut Vec<Value> {
        let json = self.edit();
        let start = [("audit_id", json!(audit_id)), (key, json!([])), (VERSION, json!(version))];
        for (name, value) in start {
            if json.get(name).is_none() {
                json[name] = value;
            }
        }
        json[key].as_array_mut().expect("a file without this list is refused when it is read")
    }
}

#[derive(Clone, Default)]
pub(super) struct Audit {
    /// The folder's name. A hosted project's rows are one pool, which has none.
    pub id: Option<String>,
    pub scores: Document,
    pub findings: Document,
    /// The product's scales, by which its findings are rated.
    pub scales: Scales,
}

impl Audit {
    pub fn named(id: &str) -> Self {
        Self { id: Some(id.to_owned()), ..Self::default() }
    }

    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    pub fn name(&self) -> &str {
        self.id().unwrap_or_default()
    }

    pub fn commit(&self) -> Option<&str> {
        self.scores.json()?.filled("commit")
    }

    pub fn framework_version(&self) -> Option<&str> {
        self.scores.json()?.filled(VERSION)
    }

    /// Oldest first, since a pool holds the rows of several audits.
    pub fn assessments(&self) -> Vec<Assessment<'_>> {
        let rows = self.scores.rows("assessments").iter();
        let mut rows: Vec<_> = rows.filter_map(|row| Assessment::read(row, self.id())).collect();
        if self.id.is_none() {
            rows.sort_by(|a, b| by_age(a.audit_id.unwrap_or(""), b.audit_id.unwrap_or("")));
        }
        rows
    }

    pub fn findings(&self) -> impl Iterator<Item = AuditFinding<'_>> {
        let rows = self.findings.rows("findings").iter().filter_map(Value::as_object);
        rows.map(|json| AuditFinding { json, audit: self })
    }

    pub fn edit_assessments(&mut self, version: &str) -> &mut Vec<Value> {
        self.scores.edit_rows(self.id.as_deref(), "assessments", version)
    }

    pub fn edit_findings(&mut self, version: &str) -> &mut Vec<Value> {
        self.findings.edit_rows(self.id.as_deref(), "findings", version)
    }

    pub fn changed_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let documents = [(SCORES, &self.scores), (FINDINGS, &self.findings)].into_iter();
        documents.filter_map(|(name, document)| {
            Some((format!("audits/{}/{name}", self.id()?), document.changed_bytes()?))
        })
    }
}

/// Older audits come first, and numbers count by their value: `2026-9` is before `2026-10`.
pub(super) fn by_age(one: &str, other: &str) -> Ordering {
    if one == other {
        return Ordering::Equal;
    }
    // natord reads a number with a leading zero as a fraction, which would put `09` before `8`.
    let unpadded = |id: &str| -> String {
        let runs = id.split_inclusive(|c: char| !c.is_ascii_digit());
        runs.map(|run| run.trim_start_matches('0')).collect()
    };
    natord::compare(&unpadded(one), &unpadded(other)).then(one.cmp(other))
}

/// An audit's id becomes a folder's name, in a repository that may be cloned to any system.
pub(super) fn check_new_id(id: &str) -> Result<()> {
    let allowed = |c: char| c.is_alphanumeric() || "-_.+@ ".contains(c);
    let plain = id.chars().all(allowed) && id.trim_matches(['.', ' ']) == id;
    if !plain || id.is_empty() || id.len() > MAX_ID_BYTES {
        refuse!(
            InvalidArguments,
            "`audit_id` must be one plain folder name, such as 2026-03, and {} is not. Use up to \
             {MAX_ID_BYTES} letters, digits and `-_+@`, with spaces and dots only inside.",
            quoted(id)
        );
    }
    Ok(())
}

/// Refuses a text argument that says nothing.
pub(super) fn require_text(argument: &str, text: &str, advice: &str) -> Result<()> {
    if text.trim().is_empty() {
        refuse!(InvalidArguments, "`{argument}` is blank. {advice}");
    }
    Ok(())
}

/// What a score or a finding is about: a criterion's id and a surface.
pub(super) type Topic<'a> = (&'a str, &'a str);

#[derive(Clone, Copy)]
pub(super) struct Assessment<'a> {
    pub topic: Topic<'a>,
    pub level: u64,
    pub audit_id: Option<&'a str>,
    pub json: &'a Value,
}

impl<'a> Assessment<'a> {
    /// In a pool, which has no `audit_id` of its own, only the row says which audit it is from.
    pub fn read(json: &'a Value, audit_id: Option<&'a str>) -> Option<Self> {
        let topic = (json.text("criterion_id")?, json.text("surface")?);
        let level = (json.number("level")? as u64).min(TOP_LEVEL);
        Some(Self { topic, level, audit_id: audit_id.or(json.filled("audit_id")), json })
    }
}

#[derive(Clone, Copy)]
pub(super) struct AuditFinding<'a> {
    pub json: &'a Object,
    pub audit: &'a Audit,
}

impl<'a> AuditFinding<'a> {
    pub fn id(self) -> &'a str {
        self.text("id")
    }

    pub fn criterion_id(self) -> &'a str {
        self.text("criterion_id")
    }

    pub fn surface(self) -> &'a str {
        self.text("surface")
    }

    pub fn topic(self) -> Topic<'a> {
        (self.criterion_id(), self.surface())
    }

    pub fn title(self) -> &'a str {
        self.text("title")
    }

    pub fn impact(self) -> f64 {
        self.json.number("impact").unwrap_or_default()
    }

    pub fn likelihood(self) -> f64 {
        self.json.number("likelihood").unwrap_or_default()
    }

    pub fn severity(self) -> Severity {
        self.audit.scales.severity(self.impact() * self.likelihood())
    }

    /// A cheap fix moves up one lane.
    pub fn priority(self) -> Priority {
        match (self.severity(), self.text("cost") == Cost::S.as_str()) {
            (Severity::Critical, _) | (Severity::High, true) => Priority::P0,
            (Severity::High, false) | (Severity::Medium, true) => Priority::P1,
            (Severity::Medium, false) | (Severity::Low, true) => Priority::P2,
            (Severity::Low, false) | (Severity::Info, _) => Priority::P3,
        }
    }

    pub fn status(self) -> &'a str {
        self.json.text("status").unwrap_or(FindingStatus::Open.as_str())
    }

    /// A status that we don't know counts as open, so that a slip can't hide a defect.
    pub fn is(self, status: FindingStatus) -> bool {
        FindingStatus::parse(self.status()).unwrap_or(FindingStatus::Open) == status
    }

    pub fn names_any(self, node_ids: &[&str]) -> bool {
        self.json.texts("node_ids").any(|id| node_ids.contains(&id))
    }

    /// The nodes that it is about, unless it names none.
    pub fn node_ids(self) -> Option<Vec<&'a str>> {
        let ids: Vec<&str> = self.json.texts("node_ids").collect();
        if ids.is_empty() { None } else { Some(ids) }
    }

    fn text(self, key: &str) -> &'a str {
        self.json.text(key).unwrap_or_default()
    }
}
