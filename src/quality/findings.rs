//! The findings of every audit: listed, counted, and tied to the map's nodes.

use indexmap::IndexSet;
use serde::ser::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Quality;
use super::audit::{Audit, AuditFinding};
use super::scales::{Scales, Tally, tally};
use super::state::latest_findings;
use crate::error::{Error, Result};
use crate::model::words::{FindingStatus, Priority, Severity};
use crate::model::{Graph, Json, Node, Word, args};

/// What `brief` keeps. Real files have long text under keys of their own, too.
const BRIEF: [&str; 10] = [
    "id",
    "criterion_id",
    "surface",
    "title",
    "impact",
    "likelihood",
    "cost",
    "node_ids",
    "issue_url",
    "resolved_by",
];

#[derive(serde::Serialize)]
pub(crate) struct FindingList<'a> {
    total: usize,
    pub findings: Vec<Row<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// A stored finding under what is derived from it. Nothing is copied until a page shows it.
pub(crate) struct Row<'a> {
    finding: AuditFinding<'a>,
    audit_id: Option<&'a str>,
    severity: Severity,
    pub priority: Priority,
    brief: bool,
}

impl<'a> Row<'a> {
    fn new(audit: &'a Audit, finding: AuditFinding<'a>, scales: &Scales, brief: bool) -> Self {
        let (severity, priority) = (scales.severity(finding), scales.priority(finding));
        Self { finding, audit_id: audit.id(), severity, priority, brief }
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let derived = [
            ("status", Some(self.finding.status())),
            ("audit_id", self.audit_id),
            ("severity", Some(self.severity.as_str())),
            ("priority", Some(self.priority.as_str())),
        ];
        let stored = self.finding.0.iter().map(|(key, value)| (key.as_str(), Field::Stored(value)));
        let mut fields: indexmap::IndexMap<_, _> =
            stored.filter(|(key, _)| !self.brief || BRIEF.contains(key)).collect();
        fields.extend(derived.iter().filter_map(|(key, text)| Some((*key, Field::Text((*text)?)))));
        fields.serialize(serializer)
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Field<'a> {
    Stored(&'a Value),
    Text(&'a str),
}

pub(crate) fn list<'a>(
    quality: &'a Quality,
    graph: &Graph,
    filter: &args::KritikFindings,
) -> Result<FindingList<'a>> {
    check_names(quality, filter)?;
    let node_ids = filter.node_id.as_deref().map(|id| named(quality, graph, id)).transpose()?;
    let scales = quality.scales();
    let audits = match filter.audit_id.as_deref() {
        Some(id) => std::slice::from_ref(quality.audit(Some(id))?),
        None => &quality.audits,
    };
    let rows = audits.iter().flat_map(|audit| {
        audit.findings().map(|finding| Row::new(audit, finding, &scales, filter.brief))
    });
    let is = |wanted: &Option<String>, text| wanted.as_ref().is_none_or(|wanted| wanted == text);
    let wanted = |row: &Row<'a>| {
        is(&filter.finding_id, row.finding.id())
            && is(&filter.criterion_id, row.finding.criterion_id())
            && is(&filter.surface, row.finding.surface())
            && filter.status.is_none_or(|status| row.finding.is(status))
            && filter.priority.is_none_or(|priority| priority == row.priority)
            && node_ids.as_ref().is_none_or(|ids| row.finding.names_any(ids))
    };
    let findings: Vec<Row> = rows.filter(wanted).collect();
    Ok(FindingList { total: findings.len(), findings, note: quality.strays_note(audits) })
}

/// A mistyped filter would otherwise read as a clean bill of health.
fn check_names(quality: &Quality, filter: &args::KritikFindings) -> Result<()> {
    quality.require_upload()?;
    let all = || quality.audits.iter().flat_map(Audit::findings);
    if let Some(id) = &filter.finding_id {
        find(quality, id)?;
    }
    // An old finding may name a criterion or a surface that has since gone.
    if let Some(id) = &filter.criterion_id
        && all().all(|finding| finding.criterion_id() != id)
    {
        quality.library().find(id)?;
    }
    if let Some(id) = &filter.surface
        && all().all(|finding| finding.surface() != id)
        && !quality.profile().surfaces.is_empty()
    {
        quality.profile().check_finding_surface(id)?;
    }
    Ok(())
}

/// A finding in the newest audit that has it, and that audit's position.
pub(super) fn find<'a>(quality: &'a Quality, id: &str) -> Result<(usize, AuditFinding<'a>)> {
    quality.require_upload()?;
    let found = quality.audits.iter().enumerate().rev().find_map(|(position, audit)| {
        Some((position, audit.findings().find(|finding| finding.id() == id)?))
    });
    let known = quality.audits.iter().flat_map(Audit::findings).map(AuditFinding::id);
    found.ok_or_else(|| Error::unknown("finding", id, known))
}

/// The ids that a `node_id` filter stands for. A deleted node may still be named by a finding.
fn named<'a>(quality: &Quality, graph: &'a Graph, id: &'a str) -> Result<Vec<&'a str>> {
    let mut all = quality.audits.iter().flat_map(Audit::findings);
    match graph.find(id) {
        Ok(position) => Ok(ids_of(graph, &graph.nodes()[position])),
        Err(_) if all.any(|finding| finding.names_any(&[id])) => Ok(vec![id]),
        Err(unknown) => Err(unknown),
    }
}

/// After a merge, a finding from another branch still names a renamed node by its old id. An old
/// id that is in use again is another node's.
fn ids_of<'a>(graph: &Graph, node: &'a Node) -> Vec<&'a str> {
    node.previous_ids().filter(|old| graph.node(old).is_none()).chain([node.id()]).collect()
}

/// Each finding once, as its newest copy stands: the open ones, and then the closed ones.
pub(crate) fn open_and_closed(quality: &Quality) -> (Vec<Row<'_>>, Vec<Row<'_>>) {
    let (scales, latest) = (quality.scales(), latest_findings(&quality.audits));
    let rows = latest.into_iter().map(|(audit, finding)| Row::new(audit, finding, &scales, false));
    rows.partition(|row| row.finding.is(FindingStatus::Open))
}

/// The open findings that name a node, in brief and worst first. `None` without an audit.
pub(crate) fn open_about(quality: &Quality, graph: &Graph, node: &Node) -> Option<Vec<Value>> {
    quality.audits.first()?;
    let (scales, ids) = (quality.scales(), ids_of(graph, node));
    let open = quality.open_findings().into_iter().filter(|(_, finding)| finding.names_any(&ids));
    let mut rows: Vec<Row> =
        open.map(|(audit, finding)| Row::new(audit, finding, &scales, true)).collect();
    rows.sort_by_key(|row| row.priority);
    Some(rows.iter().map(|row| json!(row)).collect())
}

/// How many findings are open in each lane. `None` without an audit.
pub(crate) fn open_by_lane(quality: &Quality) -> Option<Tally<Priority>> {
    quality.audits.first()?;
    let scales = quality.scales();
    Some(tally(quality.open_findings().into_iter().map(|(_, finding)| scales.priority(finding))))
}

/// Makes the findings that name a node follow it to its new id, and gives their ids.
pub(crate) fn follow_node(
    quality: &mut Quality,
    old_id: &str,
    new_id: &str,
) -> Result<Vec<String>> {
    if let Some(fault) = &quality.fault {
        return Err(fault.clone().at("Nothing was written, since findings may name this node"));
    }
    let (version, mut followed) = (quality.library().version.to_owned(), IndexSet::new());
    // A hosted project's pool has no id, and can't be changed from here.
    for audit in quality.audits.iter_mut().filter(|audit| audit.id.is_some()) {
        if !audit.findings().any(|finding| finding.names_any(&[old_id])) {
            continue;
        }
        audit.edit_findings(&version, |rows| {
            for row in rows.iter_mut().filter(|row| row.texts("node_ids").any(|id| id == old_id)) {
                let renamed = row
                    .list("node_ids")
                    .iter()
                    .map(|id| if id == old_id { new_id.into() } else { id.clone() });
                row["node_ids"] = renamed.collect::<IndexSet<Value>>().into_iter().collect();
                followed.extend(row.text("id").map(str::to_owned));
            }
        });
    }
    Ok(followed.into_iter().collect())
}
