//! The findings of every audit: listed, counted, and tied to the map's nodes.

use std::collections::BTreeMap;

use foldhash::HashSet;
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Quality;
use super::audit::{Audit, AuditFinding};
use super::scales::{Tally, tally};
use super::state::latest_findings;
use crate::error::{Error, Result};
use crate::model::results::{KritikFindings, List};
use crate::model::words::{FindingStatus, Priority};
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

/// A stored finding with what is derived from it, which replaces any stale copy.
fn listed(finding: AuditFinding, keeps: impl Fn(&str) -> bool) -> Value {
    let stored = finding.json.iter().filter(|(key, _)| keeps(key));
    let mut row: Value = stored.map(|(key, value)| (key.as_str(), value.clone())).collect();
    row["status"] = finding.status().into();
    if let Some(id) = finding.audit.id() {
        row["audit_id"] = id.into();
    }
    row["severity"] = json!(finding.severity());
    row["priority"] = json!(finding.priority());
    row
}

pub(crate) fn kritik_findings<'a>(
    graph: &Graph,
    quality: &'a Quality,
    filter: args::KritikFindings,
) -> Result<KritikFindings<'a>> {
    check_names(quality, &filter)?;
    let node_ids = filter.node_id.as_deref().map(|id| named(quality, graph, id)).transpose()?;
    let audits = match filter.audit_id.as_deref() {
        Some(id) => std::slice::from_ref(quality.audit(Some(id))?),
        None => &quality.audits,
    };
    let is =
        |wanted: &Option<String>, text: &str| wanted.as_ref().is_none_or(|wanted| wanted == text);
    let wanted = |finding: &AuditFinding| {
        is(&filter.finding_id, finding.id())
            && is(&filter.criterion_id, finding.criterion_id())
            && is(&filter.surface, finding.surface())
            && filter.status.is_none_or(|status| finding.is(status))
            && filter.priority.is_none_or(|priority| priority == finding.priority())
            && node_ids.as_ref().is_none_or(|ids| finding.names_any(ids))
    };
    let (rows, brief) = (audits.iter().flat_map(Audit::findings).filter(wanted), filter.brief);
    let keeps = move |key: &str| !brief || BRIEF.contains(&key);
    let findings = List::of(rows.collect(), move |&finding| listed(finding, keeps));
    Ok(KritikFindings { total: findings.len(), findings, note: quality.strays_note(audits) })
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

/// A finding in the newest audit that has it.
pub(super) fn find<'a>(quality: &'a Quality, id: &str) -> Result<AuditFinding<'a>> {
    quality.require_upload()?;
    let all = || quality.audits.iter().rev().flat_map(Audit::findings);
    let unknown = || Error::unknown("finding", id, all().map(AuditFinding::id));
    all().find(|finding| finding.id() == id).ok_or_else(unknown)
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

/// Each finding once, as its newest copy stands: the open ones by lane, and then the closed ones.
pub(crate) fn open_and_closed(quality: &Quality) -> (BTreeMap<Priority, Vec<Value>>, Vec<Value>) {
    let mut lanes: BTreeMap<_, _> = Priority::ALL.iter().map(|lane| (*lane, Vec::new())).collect();
    let mut closed = Vec::new();
    for finding in latest_findings(&quality.audits) {
        let row = listed(finding, |_| true);
        if finding.is(FindingStatus::Open) {
            lanes.entry(finding.priority()).or_default().push(row);
        } else {
            closed.push(row);
        }
    }
    (lanes, closed)
}

/// The open findings that name a node, in brief and worst first. `None` without an audit.
pub(crate) fn open_about(quality: &Quality, graph: &Graph, node: &Node) -> Option<Vec<Value>> {
    quality.audits.first()?;
    let ids = ids_of(graph, node);
    let open = quality.open_findings().into_iter().filter(|finding| finding.names_any(&ids));
    let worst_first = open.sorted_by_key(|finding| finding.priority());
    Some(worst_first.map(|finding| listed(finding, |key| BRIEF.contains(&key))).collect())
}

/// As much of an open finding as a line can hold.
pub(crate) struct OpenFinding<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub priority: Priority,
}

/// The open findings that name any of these nodes, worst first.
pub(crate) fn open_about_any<'a>(
    quality: &'a Quality,
    graph: &Graph,
    nodes: &[usize],
) -> Vec<OpenFinding<'a>> {
    let ids: HashSet<&str> =
        nodes.iter().flat_map(|&at| ids_of(graph, &graph.nodes()[at])).collect();
    let is_about = |it: &AuditFinding| it.json.texts("node_ids").any(|id| ids.contains(id));
    let open = quality.open_findings().into_iter().filter(is_about);
    let open =
        open.map(|it| OpenFinding { id: it.id(), title: it.title(), priority: it.priority() });
    open.sorted_by_key(|it| it.priority).collect()
}

/// The id and the title of each open P0 finding.
pub(crate) fn urgent(quality: &Quality) -> Vec<(&str, &str)> {
    let open = quality.open_findings().into_iter().filter(|it| it.priority() == Priority::P0);
    open.map(|it| (it.id(), it.title())).collect()
}

/// Without this note, a result that lacks its findings would read as if there were none.
pub(crate) fn unknown_note(quality: &Quality) -> Option<String> {
    Some(format!("The open findings are unknown. {}", quality.fault.as_ref()?))
}

/// How many findings are open in each lane. `None` without an audit.
pub(crate) fn open_by_lane(quality: &Quality) -> Option<Tally<Priority>> {
    quality.audits.first()?;
    Some(tally(quality.open_findings().into_iter().map(AuditFinding::priority)))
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
        for row in audit.edit_findings(&version) {
            if row.texts("node_ids").any(|id| id == old_id) {
                let renamed = |id: &Value| if id == old_id { new_id.into() } else { id.clone() };
                row["node_ids"] = row.list("node_ids").iter().map(renamed).unique().collect();
                followed.extend(row.text("id").map(str::to_owned));
            }
        }
    }
    Ok(followed.into_iter().collect())
}
