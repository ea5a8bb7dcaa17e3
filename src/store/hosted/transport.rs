//! Requests to one project, and the rule for repeating them: a read may be repeated, and a write
//! only if it never left.

use std::io::Read;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, Method, Request, Response, StatusCode, header};
use ureq::{Agent, Body, SendBody};

use super::{Remote, agent};
use crate::error::Error;

pub(super) const MAX_REPLY_BYTES: u64 = 512 << 20;

/// Doubling this ends just past the limit. A power of two would end on it, and then double again.
const FIRST_BUFFER_BYTES: usize = (MAX_REPLY_BYTES >> 16) as usize + 1;
const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// A service that asks for a longer wait gets it from the caller, who is told how long.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Transport {
    pub remote: Remote,
    /// Built by the first request, so that starting the server costs nothing.
    agent: OnceLock<Result<Agent, Error>>,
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
        Self { remote, agent: OnceLock::new() }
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
        repeat(send, |outcome| {
            let failed = outcome.as_ref().err()?;
            (!failed.may_have_arrived && failed.cause.is_transient()).then_some(Duration::ZERO)
        })
    }

    fn exchange(
        &self,
        method: Method,
        route: &str,
        headers: &[(HeaderName, String)],
        body: SendBody,
    ) -> Result<Reply, Breakdown> {
        let Remote { origin, project, token } = &self.remote;
        let agent = self.agent.get_or_init(|| agent::build(origin));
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

/// Tries again for as long as `least_pause` gives a short one, a few times at most.
fn repeat<T>(attempt: impl Fn() -> T, least_pause: impl Fn(&T) -> Option<Duration>) -> T {
    for failures in 0..ATTEMPTS - 1 {
        let outcome = attempt();
        match least_pause(&outcome).filter(|pause| *pause <= LONGEST_PAUSE) {
            Some(pause) => thread::sleep(pause.max(jittered(FIRST_PAUSE * (1 << failures)))),
            None => return outcome,
        }
    }
    attempt()
}

fn jittered(pause: Duration) -> Duration {
    pause.mul_f64(0.5 + fastrand::f64())
}

impl Reply {
    fn receive(response: Response<Body>) -> Result<Self, Breakdown> {
        let (head, body) = response.into_parts();
        if body.content_length().is_some_and(|length| length > MAX_REPLY_BYTES) {
            return Err(Breakdown::TooLarge);
        }
        // Counted after decompression, which no header announces.
        let mut bytes = Vec::with_capacity(FIRST_BUFFER_BYTES);
        let read = body.into_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut bytes);
        match read.map_err(|cause| Breakdown::Http(cause.into()))? as u64 {
            ..=MAX_REPLY_BYTES => {
                Ok(Self { status: head.status, headers: head.headers, body: bytes })
            }
            _ => Err(Breakdown::TooLarge),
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
        text.parse().map(Duration::from_secs).ok().or_else(|| {
            let date = DateTimeParser::new().parse_timestamp(text).ok()?;
            date.duration_since(Timestamp::now()).try_into().ok()
        })
    }

    fn is_transient(&self) -> bool {
        self.status == StatusCode::TOO_MANY_REQUESTS || self.status.is_server_error()
    }
}

impl Breakdown {
    /// A timeout is not: whoever has waited once should not be made to wait three times.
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
