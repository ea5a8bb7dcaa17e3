//! Sends a write's request, and turns the service's reply into a receipt, or into a refusal of the
//! shape that our own gate gives.

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use ureq::http::StatusCode;

use super::Remote;
use super::failure::NOT_STORED;
use super::request::Route;
use super::transport::HttpReply;
use crate::error::{Result, error};
use crate::finding::{Finding, Seriousness};
use crate::model::{Edge, Event, Journal, Json, Node};
use crate::mutation::{Receipt, Write, receipt};

pub enum WriteAccess {
    Granted,
    ReadOnlyToken,
    /// The project can be read, but a write doesn't find it. That is how an archived one behaves.
    Archived,
}

impl Remote {
    /// Sends changes to nodes and edges. Only the service validates them, since it may know species
    /// that we don't. The error is `Contention` if the project is no longer at `version`.
    pub(super) fn post_ops(&self, write: &Write, body: &[u8], version: &str) -> Result<Receipt> {
        #[derive(Deserialize)]
        struct Applied {
            #[serde(rename = "version")]
            _version: IgnoredAny,
            events: Vec<Event>,
            #[serde(default)]
            warnings: Vec<Value>,
        }
        let reply = self.send(Route::Mutations, Some(version), body)?;
        write.require_no_findings(&reply)?;
        let Applied { events, warnings, .. } = self.accepted(&reply)?;
        let warnings = Some(write.service_warnings(&warnings));
        Ok(Receipt { events, warnings, ..Receipt::default() })
    }

    /// Posts an empty list of ops. It can change nothing, and the service checks the token's scope
    /// before it refuses the list.
    pub(super) fn probe_write_access(&self, version: &str) -> Result<WriteAccess> {
        let sent = self.send(Route::Mutations, Some(version), br#"{"ops":[]}"#);
        let reply = sent.map_err(|failed| failed.error)?;
        match (reply.status.as_u16(), reply.json().text("error")) {
            (400, Some("invalid_ops")) | (409, Some("version_conflict")) => {
                Ok(WriteAccess::Granted)
            }
            (403, Some("insufficient_scope")) => Ok(WriteAccess::ReadOnlyToken),
            (404, Some("not_found")) => Ok(WriteAccess::Archived),
            _ => Err(self.refusal(&reply)),
        }
    }

    pub(super) fn post_transitions(&self, body: &[u8]) -> Result<Receipt> {
        #[derive(Deserialize)]
        struct Recorded {
            events: Vec<Event>,
        }
        let reply = self.send(Route::QualityEvents, None, body)?;
        if reply.status == StatusCode::NOT_FOUND {
            // The project itself was read a moment ago, so it does exist.
            let error = error!(
                Service,
                "{} answered 404: this deployment is too old to record a finding's status, or the \
                 project is archived. {NOT_STORED} Change the finding in a checkout, and upload \
                 the audit again.",
                self.origin
            );
            return Err(self.with_details(error, &reply));
        }
        let Recorded { events } = self.accepted(&reply)?;
        if events.is_empty() {
            return Err(self.refused_write(&reply));
        }
        Ok(Receipt { events, ..Receipt::default() })
    }

    /// A 200 counts only with the body that the route promises.
    pub(super) fn accepted<T: DeserializeOwned>(&self, reply: &HttpReply) -> Result<T> {
        match serde_json::from_slice(&reply.body) {
            Ok(body) if reply.status == StatusCode::OK => Ok(body),
            _ => Err(self.refused_write(reply)),
        }
    }
}

impl Write {
    /// The errors keep their own words. Our validator only tells which of them were there before,
    /// and which change of a batch brought the others.
    pub(super) fn require_no_findings(&self, reply: &HttpReply) -> Result<()> {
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
        Err(receipt::refusal(self, marked.collect(), &self.service_warnings(warnings), mending))
    }

    /// Our validator tells which were there before. Of one that it doesn't have, that is assumed
    /// unless the write touched its subject.
    fn service_warnings(&self, warnings: &[Value]) -> Vec<Finding> {
        if warnings.is_empty() {
            return Vec::new();
        }
        let (before, after) = self.before_and_after(&Journal::default(), &Journal::default());
        let is_old: HashMap<_, _> =
            after.iter().map(|ours| ((ours.rule(), ours.path()), before.has(ours))).collect();
        let marked = |json| {
            let warning = Finding::foreign(json, Seriousness::Warning);
            let is_touched =
                self.id_at(warning.path()).is_some_and(|id| self.touched.contains_key(id));
            let known = is_old.get(&(warning.rule(), warning.path())).copied();
            Finding { preexisting: known.unwrap_or(!is_touched), ..warning }
        };
        warnings.iter().map(marked).collect()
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
