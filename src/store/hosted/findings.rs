//! Reports what the hosted service's validator found in the shape that our own gate gives.

use serde_json::Value;
use ureq::http::StatusCode;

use super::transport::Reply;
use crate::error::Result;
use crate::finding::{Finding, Seriousness};
use crate::model::{Edge, Journal, Json, Node};
use crate::mutation::Write;
use crate::mutation::receipt::{self, Warnings};

impl Write {
    /// The errors keep their own words. Our validator only tells which of them were there before,
    /// and which change of a batch brought the others.
    pub(super) fn require_no_findings(&self, reply: &Reply) -> Result<()> {
        if reply.status != StatusCode::UNPROCESSABLE_ENTITY {
            return Ok(());
        }
        let body = reply.json();
        let (errors, warnings) = (body.list("errors"), body.list("warnings"));
        if errors.is_empty() {
            return Ok(());
        }
        let (before, after) = self.before_and_after(&Journal::default(), &Journal::default());
        let marked = errors.iter().map(|json| {
            let mut error = Finding::foreign(json, Seriousness::Error);
            let ours = counterparts(&error, &after);
            if !ours.is_empty() && ours.iter().all(|finding| before.has(finding)) {
                error.preexisting = true;
            } else if let [finding] = ours[..] {
                (error.index, error.ids) = (self.change_behind(finding), finding.ids.clone());
            }
            error
        });
        // The service can't take a change to the project and one to the graph in the same write.
        let is_about_the_project =
            |error: &Value| error.text("path").is_some_and(|path| path.starts_with("project"));
        let mending = if errors.iter().any(is_about_the_project) {
            "Mend the project's own fields with update_project, and the nodes and edges together, \
             in one apply_changes."
        } else {
            "Mend them together, in one apply_changes."
        };
        Err(receipt::refusal(self, marked.collect(), self.service_warnings(warnings), mending))
    }

    pub(super) fn service_warnings(&self, warnings: &[Value]) -> Warnings {
        let warnings = warnings.iter().map(|json| Finding::foreign(json, Seriousness::Warning));
        Warnings::new(warnings, |warning| {
            self.id_at(warning.path()).is_some_and(|id| self.touched.contains_key(id))
        })
    }

    /// The node or edge that a path such as `nodes[3].title` starts at.
    fn id_at(&self, path: &str) -> Option<&str> {
        let (list, rest) = path.split_once('[')?;
        let (bundle, index) = (self.next.as_ref()?, rest.split_once(']')?.0.parse::<usize>().ok()?);
        match list {
            "nodes" => bundle.nodes.get(index).map(Node::id),
            "edges" => bundle.edges.get(index).map(Edge::id),
            _ => None,
        }
    }
}

/// Our findings that may be the same fault. Validators share rules and paths, but not messages,
/// and a path differs if the other side keeps its entities in another order.
fn counterparts<'a>(theirs: &Finding, ours: &'a [Finding]) -> Vec<&'a Finding> {
    let same_rule = || ours.iter().filter(|finding| theirs.rule() == finding.rule());
    let same_path: Vec<_> = same_rule().filter(|finding| theirs.path() == finding.path()).collect();
    if same_path.is_empty() { same_rule().collect() } else { same_path }
}
