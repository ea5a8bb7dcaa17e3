//! Requests to one project, and the rule for repeating them: a read may be repeated, and a write
//! only if it never left.

use std::io::Read;
use std::thread;
use std::time::{Duration, SystemTime};

use backon::{BackoffBuilder, ExponentialBuilder};
use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;
use ureq::http::request::Builder;
use ureq::http::{HeaderMap, HeaderName, Method, Request, StatusCode, header};
use ureq::{Agent, SendBody};

use super::Remote;
use super::agent::Agents;
use super::request::Route;
use crate::error::{Error, Result};

const MAX_REPLY_BYTES: u64 = 512 << 20;

/// The buffer for a reply doubles as it fills, and from this size it ends just past the limit. From
/// a power of two it would end on the limit, and then double once more.
const FIRST_BUFFER_BYTES: usize = (MAX_REPLY_BYTES >> 16) as usize + 1;
const RETRIES: usize = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(70);
/// We never wait longer than this to repeat a request. If the service asks for more, the call fails
/// and tells the caller how long to wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A whole answer, of any status.
pub(super) struct HttpReply {
    pub status: StatusCode,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

pub(super) struct FailedWrite {
    pub error: Error,
    pub may_be_stored: bool,
}

impl Remote {
    pub(super) fn get(&self, path: &str, etag: Option<&str>) -> Result<HttpReply> {
        let agent = &self.agents()?.for_reads;
        let outcome = repeat(|| {
            let mut request = self.request(Method::GET, path);
            if let Some(etag) = etag {
                request = request.header(header::IF_NONE_MATCH, etag);
            }
            let outcome = HttpReply::to(request, SendBody::none(), agent);
            let pause = match &outcome {
                Ok(reply) if reply.is_transient() => Some(reply.retry_after().unwrap_or_default()),
                Err(cause) if is_transient(cause) => Some(Duration::ZERO),
                _ => None,
            };
            (outcome, pause)
        });
        outcome.map_err(|cause| self.unreachable(&cause))
    }

    /// With a `version`, the write applies only if the project is still at that version.
    pub(super) fn send(
        &self,
        route: Route,
        version: Option<&str>,
        json: &[u8],
    ) -> Result<HttpReply, FailedWrite> {
        let agents = self.agents().map_err(|error| FailedWrite { error, may_be_stored: false })?;
        repeat(|| {
            let request = match route {
                Route::Mutations => self.request(Method::POST, "/mutations"),
                Route::Project => self.request(Method::PATCH, ""),
                Route::QualityEvents => self.request(Method::POST, "/quality/events"),
            };
            let mut request = request
                .header(header::CONTENT_TYPE, "application/json")
                .header(header::CONTENT_LENGTH, json.len());
            if let Some(version) = version {
                request = request.header(header::IF_MATCH, format!("\"{version}\""));
            }
            let mut unsent = json;
            let outcome =
                HttpReply::to(request, SendBody::from_reader(&mut unsent), &agents.for_writes);
            // The service can't act on part of a body, so bytes left over prove that it didn't.
            let may_be_stored = unsent.is_empty();
            let can_repeat = !may_be_stored && outcome.as_ref().is_err_and(is_transient);
            let failed = |cause| FailedWrite { error: self.unreachable(&cause), may_be_stored };
            (outcome.map_err(failed), if can_repeat { Some(Duration::ZERO) } else { None })
        })
    }

    fn agents(&self) -> Result<&Agents> {
        self.agents.get_or_init(|| Agents::new(&self.origin)).as_ref().map_err(Error::clone)
    }

    fn request(&self, method: Method, path: &str) -> Builder {
        let request = Request::builder().method(method).uri(self.url() + path);
        request.header(header::AUTHORIZATION, self.token.authorization())
    }

    pub(super) fn url(&self) -> String {
        self.origin.project_url(&self.project)
    }
}

/// `attempt` gives its outcome and, unless that is final, the least time to wait before the next.
fn repeat<T>(attempt: impl Fn() -> (T, Option<Duration>)) -> T {
    let pauses = ExponentialBuilder::new().with_min_delay(FIRST_PAUSE).with_jitter();
    for pause in pauses.with_max_times(RETRIES).build() {
        match attempt() {
            (_, Some(least)) if least <= LONGEST_PAUSE => thread::sleep(pause.max(least)),
            (outcome, _) => return outcome,
        }
    }
    attempt().0
}

impl HttpReply {
    fn to(request: Builder, body: SendBody, agent: &Agent) -> Result<Self, ureq::Error> {
        let (head, body) = agent.run(request.body(body)?)?.into_parts();
        let (status, headers) = (head.status, head.headers);
        // These have no body, although their headers may describe the one that a 200 would have.
        if matches!(status, StatusCode::NOT_MODIFIED | StatusCode::NO_CONTENT) {
            return Ok(Self { status, headers, body: Vec::new() });
        }
        if body.content_length().is_some_and(|length| length > MAX_REPLY_BYTES) {
            return Err(ureq::Error::BodyExceedsLimit(MAX_REPLY_BYTES));
        }
        // The size is counted after decompression, which no header announces.
        let mut bytes = Vec::with_capacity(FIRST_BUFFER_BYTES);
        let read = body.into_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut bytes);
        match read.map_err(ureq::Error::from) {
            Ok(length) if length as u64 > MAX_REPLY_BYTES => {
                Err(ureq::Error::BodyExceedsLimit(MAX_REPLY_BYTES))
            }
            Ok(_) => Ok(Self { status, headers, body: bytes }),
            // A gateway may label an empty refusal as compressed. Its status still says enough.
            Err(ureq::Error::Decompress(..)) if !status.is_success() => {
                Ok(Self { status, headers, body: Vec::new() })
            }
            Err(cause) => Err(cause),
        }
    }

    pub fn header(&self, name: HeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The body, or null if it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    /// `Retry-After`, which is a number of seconds or a date.
    pub fn retry_after(&self) -> Option<Duration> {
        let text = self.header(header::RETRY_AFTER)?.trim();
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(Duration::from_secs(text.parse().unwrap_or(u64::MAX)));
        }
        // The date is by the server's clock, which may differ from ours.
        let now = self.header(header::DATE).and_then(date).unwrap_or_else(SystemTime::now);
        Some(date(text)?.duration_since(now).unwrap_or_default())
    }

    fn is_transient(&self) -> bool {
        self.status == StatusCode::TOO_MANY_REQUESTS || self.status.is_server_error()
    }
}

/// Reads HTTP's three date forms, and the looser one of email that some servers send.
fn date(text: &str) -> Option<SystemTime> {
    if let Ok(date) = httpdate::parse_http_date(text) {
        return Some(date);
    }
    let seconds = DateTimeParser::new().parse_timestamp(text).ok()?.as_second();
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds.try_into().ok()?))
}

/// A timeout is not tried again: whoever has waited once should not be made to wait three times.
fn is_transient(cause: &ureq::Error) -> bool {
    matches!(cause, ureq::Error::Io(_) | ureq::Error::ConnectionFailed) && !is_tls(cause)
}

pub(super) fn is_tls(cause: &ureq::Error) -> bool {
    match cause {
        // This is how a failed handshake comes out of rustls.
        ureq::Error::Io(cause) => cause.kind() == std::io::ErrorKind::InvalidData,
        other => matches!(other, ureq::Error::Rustls(_) | ureq::Error::Tls(_)),
    }
}
