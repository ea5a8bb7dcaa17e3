//! Sends a write's request, and turns the service's reply into a receipt.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use ureq::http::{Method, StatusCode};

use super::failure::NOT_STORED;
use super::transport::{Reply, Transport};
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Event, Json};
use crate::mutation::{Receipt, Write};

pub(crate) enum WriteAccess {
    Granted,
    ReadOnlyToken,
    /// The project can be read, but a write doesn't find it. That is how an archived one behaves.
    Archived,
}

impl Transport {
    /// Sends changes to nodes and edges. Only the service validates them, since it may know species
    /// that we don't. The error is `Contention` if the project is no longer at `version`.
    pub fn post_ops(&self, write: &Write, body: &[u8], version: &str) -> Result<Receipt> {
        #[derive(Deserialize)]
        struct Body {
            #[serde(rename = "version")]
            _version: IgnoredAny,
            events: Vec<Event>,
            #[serde(default)]
            warnings: Vec<Value>,
        }
        let reply = self.deliver(&Method::POST, "/mutations", Some(version), body)?;
        write.require_no_findings(&reply)?;
        let Body { events, warnings, .. } = self.accepted(&reply)?;
        let warnings = Some(write.service_warnings(&warnings));
        Ok(Receipt { events, warnings, ..Receipt::default() })
    }

    /// Posts an empty list of ops. It can change nothing, and the service checks the token's scope
    /// before it refuses the list.
    pub fn post_no_ops(&self, version: &str) -> Result<WriteAccess> {
        let sent = self.write(&Method::POST, "/mutations", Some(version), br#"{"ops":[]}"#);
        let reply = sent.map_err(|failed| self.remote.unreachable(&failed.cause))?;
        match (reply.status.as_u16(), reply.json().text("error")) {
            (400, Some("invalid_ops")) | (409, Some("version_conflict")) => {
                Ok(WriteAccess::Granted)
            }
            (403, Some("insufficient_scope")) => Ok(WriteAccess::ReadOnlyToken),
            (404, Some("not_found")) => Ok(WriteAccess::Archived),
            _ => Err(self.remote.refusal(&reply)),
        }
    }

    pub fn post_transitions(&self, body: &[u8]) -> Result<Receipt> {
        #[derive(Deserialize)]
        struct Body {
            events: Vec<Event>,
        }
        let reply = self.deliver(&Method::POST, "/quality/events", None, body)?;
        if reply.status == StatusCode::NOT_FOUND {
            // The project itself was read a moment ago, so it does exist.
            let message = format!(
                "{} answered 404: this deployment is too old to record a finding's status, or the \
                 project is archived. {NOT_STORED} Change the finding in a checkout, and upload \
                 the audit again.",
                self.remote.origin
            );
            return Err(self.remote.with_details(Error::new(ErrorKind::Service, message), &reply));
        }
        let Body { events } = self.accepted(&reply)?;
        if events.is_empty() {
            return Err(self.remote.refused_write(&reply));
        }
        Ok(Receipt { events, ..Receipt::default() })
    }

    pub fn deliver(
        &self,
        method: &Method,
        route: &str,
        version: Option<&str>,
        body: &[u8],
    ) -> Result<Reply> {
        self.write(method, route, version, body).map_err(|failed| self.remote.undelivered(&failed))
    }

    /// A 200 counts only with the body that the route promises.
    pub fn accepted<T: DeserializeOwned>(&self, reply: &Reply) -> Result<T> {
        match serde_json::from_slice(&reply.body) {
            Ok(body) if reply.status == StatusCode::OK => Ok(body),
            _ => Err(self.remote.refused_write(reply)),
        }
    }
}
