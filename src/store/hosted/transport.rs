//! Requests to one project, and the rule for repeating them: a read may be repeated, and a write
//! only if it never left.

use std::io::Read;
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, SystemTime};

use backon::{BackoffBuilder, ExponentialBuilder};
use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, Method, Request, Response, StatusCode, header};
use ureq::{Agent, Body, SendBody};

use super::{Remote, agent};
use crate::error::Error;

pub(super) const MAX_REPLY_BYTES: u64 = 512 << 20;

/// The buffer for a reply doubles as it fills, and from this size it ends just past the limit. From
/// a power of two it would end on the limit, and then double once more.
const FIRST_BUFFER_BYTES: usize = (MAX_REPLY_BYTES >> 16) as usize + 1;
const RETRIES: usize = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(70);
/// We never wait longer than this to repeat a request. If the service asks for more, the call fails
/// and tells the caller how long to wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Transport {
    pub remote: Remote,
    /// Each agent is built by its first request, so that starting the server costs nothing.
    reader: OnceLock<Result<Agent, Error>>,
    writer: OnceLock<Result<Agent, Error>>,
}

/// A whole answer, of any status.
pub(super) struct Reply {
    pub status: StatusCode,
    headers: HeaderMap,
    pub body: Vec<u8>,
}

/// Why there is no whole answer.
pub(super) enum Breakdown {
    /// The proxy or certificate settings are unusable.
    Settings(Error),
    Http(ureq::Error),
    TooLarge,
}

pub(super) struct FailedWrite {
    pub cause: Breakdown,
    pub may_have_arrived: bool,
}

impl Transport {
    pub fn new(remote: Remote) -> Self {
        Self { remote, reader: OnceLock::new(), writer: OnceLock::new() }
    }

    pub fn read(&self, route: &str, etag: Option<&str>) -> Result<Reply, Breakdown> {
        let condition = etag.map(|etag| (header::IF_NONE_MATCH, etag.to_owned()));
        repeat(
            || self.exchange(Method::GET, route, condition.as_slice(), SendBody::none()),
            |outcome| match outcome {
                Ok(reply) if reply.is_transient() => Some(reply.retry_after().unwrap_or_default()),
                Err(cause) if cause.is_transient() => Some(Duration::ZERO),
                _ => None,
            },
        )
    }

    /// With a `version`, the write applies only if the project is still at that version.
    pub fn write(
        &self,
        method: &Method,
        route: &str,
        version: Option<&str>,
        json: &[u8],
    ) -> Result<Reply, FailedWrite> {
        let mut headers = vec![
            (header::CONTENT_TYPE, "application/json".to_owned()),
            (header::CONTENT_LENGTH, json.len().to_string()),
        ];
        headers.extend(version.map(|version| (header::IF_MATCH, format!("\"{version}\""))));
        let send = || {
            // The service can't act on part of a body, so bytes left over prove that it didn't.
            let mut unsent = json;
            let body = SendBody::from_reader(&mut unsent);
            let outcome = self.exchange(method.clone(), route, &headers, body);
            outcome.map_err(|cause| FailedWrite { cause, may_have_arrived: unsent.is_empty() })
        };
        repeat(send, |outcome| match outcome {
            Err(failed) if !failed.may_have_arrived && failed.cause.is_transient() => {
                Some(Duration::ZERO)
            }
            _ => None,
        })
    }

    fn exchange(
        &self,
        method: Method,
        route: &str,
        headers: &[(HeaderName, String)],
        body: SendBody,
    ) -> Result<Reply, Breakdown> {
        let Remote { origin, project, token, .. } = &self.remote;
        let agent = if method == Method::GET {
            self.reader.get_or_init(|| agent::for_reads(origin))
        } else {
            self.writer.get_or_init(|| agent::for_writes(origin))
        };
        let agent = agent.as_ref().map_err(|error| Breakdown::Settings(error.clone()))?;
        let request = Request::builder()
            .method(method)
            .uri(origin.project_url(project) + route)
            .header(header::AUTHORIZATION, token.authorization());
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let request = request.body(body).map_err(|cause| Breakdown::Http(cause.into()))?;
        Reply::receive(agent.run(request).map_err(Breakdown::Http)?)
    }
}

/// `least_pause` says how long to wait after an outcome, or gives `None` if that outcome is final.
fn repeat<T>(attempt: impl Fn() -> T, least_pause: impl Fn(&T) -> Option<Duration>) -> T {
    let pauses = ExponentialBuilder::new().with_min_delay(FIRST_PAUSE).with_jitter();
    for pause in pauses.with_max_times(RETRIES).build() {
        let outcome = attempt();
        match least_pause(&outcome) {
            Some(least) if least <= LONGEST_PAUSE => thread::sleep(pause.max(least)),
            _ => return outcome,
        }
    }
    attempt()
}

impl Reply {
    fn receive(response: Response<Body>) -> Result<Self, Breakdown> {
        let (head, body) = response.into_parts();
        let (status, headers) = (head.status, head.headers);
        // These have no body, although their headers may describe the one that a 200 would have.
        if matches!(status, StatusCode::NOT_MODIFIED | StatusCode::NO_CONTENT) {
            return Ok(Self { status, headers, body: Vec::new() });
        }
        if body.content_length().is_some_and(|length| length > MAX_REPLY_BYTES) {
            return Err(Breakdown::TooLarge);
        }
        // The size is counted after decompression, which no header announces.
        let mut bytes = Vec::with_capacity(FIRST_BUFFER_BYTES);
        let read = body.into_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut bytes);
        match read.map_err(ureq::Error::from) {
            Ok(length) if length as u64 > MAX_REPLY_BYTES => Err(Breakdown::TooLarge),
            Ok(_) => Ok(Self { status, headers, body: bytes }),
            // A gateway may label an empty refusal as compressed. Its status still says enough.
            Err(ureq::Error::Decompress(..)) if !status.is_success() => {
                Ok(Self { status, headers, body: Vec::new() })
            }
            Err(cause) => Err(Breakdown::Http(cause)),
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

impl Breakdown {
    /// A timeout is not tried again: whoever has waited once should not be made to wait three times.
    fn is_transient(&self) -> bool {
        let Self::Http(cause) = self else { return false };
        matches!(cause, ureq::Error::Io(_) | ureq::Error::ConnectionFailed) && !self.is_tls()
    }

    pub fn is_tls(&self) -> bool {
        match self {
            // This is how a failed handshake comes out of rustls.
            Self::Http(ureq::Error::Io(cause)) => cause.kind() == std::io::ErrorKind::InvalidData,
            Self::Http(ureq::Error::Rustls(_) | ureq::Error::Tls(_)) => true,
            _ => false,
        }
    }
}
