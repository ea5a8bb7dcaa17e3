//! What to tell the caller when the service didn't do what was asked.

use serde_json::Value;
use ureq::Timeout;
use ureq::http::header;

use super::transport::{FailedWrite, HttpReply, is_tls};
use super::{Remote, agent};
use crate::error::{Error, ErrorKind, quoted, shortened};
use crate::model::Json;

pub(super) use crate::store::NOT_STORED;
const MAYBE_STORED: &str = "The change may or may not have been stored, and it was not sent \
                            again: read the map to check before you repeat it.";
const CHECK_ORIGIN: &str = "Check the origin: ARKAIK_URL, or `remote` in the link file.";

/// The most of the service's own words that a message repeats, and that the details keep.
const QUOTED_CHARS: usize = 500;
const KEPT_BYTES: usize = 8_000;

impl Remote {
    pub(super) fn unreachable(&self, cause: &ureq::Error) -> Error {
        let origin = &self.origin;
        let message = match cause {
            ureq::Error::BodyExceedsLimit(bytes) => format!(
                "The reply of {origin} is larger than the limit of {} MiB. {CHECK_ORIGIN}",
                bytes >> 20
            ),
            _ if origin.is_https() && is_tls(cause) => format!(
                "There is no secure connection to {origin} ({cause}). If its certificate comes \
                 from a private authority, set SSL_CERT_FILE to that authority's PEM file."
            ),
            ureq::Error::Timeout(Timeout::Global) => format!(
                "{origin} timed out: there was no whole reply within {:?}. Try again later.",
                agent::request_timeout()
            ),
            ureq::Error::ConnectProxyFailed(_) => format!(
                "The proxy would not connect to {origin} ({cause}). Check the proxy variables, \
                 or list the service's host in NO_PROXY."
            ),
            _ => format!(
                "The connection to {origin} failed ({cause}). Check the network, the proxy \
                 variables and the origin, then try again."
            ),
        };
        Error::new(ErrorKind::Service, message)
    }

    /// For any reply that is not the one expected, a 200 included.
    pub(super) fn refusal(&self, reply: &HttpReply) -> Error {
        let body = reply.json();
        let status = reply.status.as_u16();
        let code = body.text("error").map(|code| format!(" {}", self.excerpt(code)));
        let heading = format!("{} answered {status}{}", self.origin, code.unwrap_or_default());
        let words = body
            .filled("message")
            .map(|words| format!(": {}", self.excerpt(words).trim_end_matches('.')));
        let advice = self.advice(reply, &body);
        let message = format!("{heading}{}. {advice}", words.unwrap_or_default());
        let kind = if status == 409 { ErrorKind::Contention } else { ErrorKind::Service };
        self.with_details(Error::new(kind, message), reply)
    }

    /// Adds what the service said, for a program to read.
    pub(super) fn with_details(&self, error: Error, reply: &HttpReply) -> Error {
        let body = reply.json();
        let mut error = error.with("status", reply.status.as_u16());
        if let Some(wait) = reply.retry_after() {
            error = error.with("retry_after_seconds", wait.as_secs());
        }
        match body {
            Value::Object(_) if reply.body.len() <= KEPT_BYTES => error.with("service", body),
            _ if reply.body.is_empty() => error,
            _ => error.with("body", self.excerpt(&String::from_utf8_lossy(&reply.body))),
        }
    }

    pub(super) fn refused_write(&self, reply: &HttpReply) -> Error {
        // A gateway's 5xx, or the service's own 500, can follow a commit.
        let is_refusal = reply.status.is_client_error()
            || reply.json().text("error") == Some("services_unavailable");
        FailedWrite { error: self.refusal(reply), may_be_stored: !is_refusal }.into()
    }

    fn advice(&self, reply: &HttpReply, body: &Value) -> String {
        let detail = |key| match body.field(key) {
            Some(Value::String(text)) => self.excerpt(text),
            Some(other) => self.excerpt(&other.to_string()),
            None => "unknown".to_owned(),
        };
        match (reply.status.as_u16(), body.text("error").unwrap_or_default()) {
            (200..300, _) => format!(
                "The body is not what the Arkaik service sends: a login page or another site may \
                 be in the way. {CHECK_ORIGIN}"
            ),
            (300..400, _) => {
                let location = reply.header(header::LOCATION).unwrap_or("nowhere");
                let page = location.split(['?', '#']).next().unwrap_or_default();
                format!(
                    "It redirects to {}, and no redirect is followed, to keep the token safe. \
                     {CHECK_ORIGIN}",
                    self.excerpt(page)
                )
            }
            (_, "too_many_ops") => format!(
                "The change takes {} operations, and the limit is {}. Split it into smaller batches.",
                detail("actual"),
                detail("limit")
            ),
            (400, _) => "The service could not use the request. Check the arguments; if they are \
                         right, update arkaik-mcp."
                .to_owned(),
            (401, _) => "The token is wrong, expired or revoked. Set ARKAIK_TOKEN to a new token \
                         of the Arkaik account, and restart the server."
                .to_owned(),
            (_, "insufficient_scope") => format!(
                "The token lacks the scope {}. Set ARKAIK_TOKEN to one that has it, and restart \
                 the server.",
                detail("required")
            ),
            (_, "limit_exceeded") => format!(
                "The project would reach {}, and the limit of the {} tier is {}. Delete something \
                 first, or change the tier.",
                detail("actual"),
                detail("tier"),
                detail("limit")
            ),
            (403 | 407, _) => {
                "Access is denied. Check the token and any proxy in between.".to_owned()
            }
            (404, _) => format!(
                "The token's account has no project {}, or it is archived and takes no writes. \
                 Check the project's id, the token and the origin.",
                quoted(&self.project)
            ),
            (409, _) => "Other writers kept changing the project first. Try again.".to_owned(),
            (413, _) => format!(
                "The request is too large (limit in bytes: {}). Split it into smaller changes.",
                detail("limit")
            ),
            (_, "mutation_refused") => format!(
                "The service refused the change ({}). Read the nodes that it touches, and correct it.",
                detail("code")
            ),
            (422, _) => {
                let reasons = if body.field("refusals").is_some() { "refusals" } else { "reason" };
                format!(
                    "The service refused the change ({}). Read the current state, and correct it.",
                    detail(reasons)
                )
            }
            (429, _) => format!("There were too many requests. {}", when_to_retry(reply)),
            (500.., _) => format!("The service is in trouble. {}", when_to_retry(reply)),
            _ => format!("The Arkaik service gives no such answer. {CHECK_ORIGIN}"),
        }
    }

    /// The start of the service's text. The token is taken out before the text is cut, since a cut
    /// could leave a part of it that is no longer recognised.
    fn excerpt(&self, text: &str) -> String {
        shortened(self.token.scrub(text).trim(), QUOTED_CHARS)
    }
}

fn when_to_retry(reply: &HttpReply) -> String {
    match reply.retry_after() {
        Some(wait) => format!("Try again in {} s.", wait.as_secs().max(1)),
        None => "Try again later.".to_owned(),
    }
}

impl From<FailedWrite> for Error {
    fn from(FailedWrite { error, may_be_stored }: FailedWrite) -> Self {
        if may_be_stored {
            error.and(MAYBE_STORED).with("outcome", "unknown")
        } else {
            error.and(NOT_STORED)
        }
    }
}
