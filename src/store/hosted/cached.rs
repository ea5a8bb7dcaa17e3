//! A project's graph and its journal. Each is requested on every call, and parsed only if it
//! changed.

use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use ureq::http::{StatusCode, header};

use super::Remote;
use crate::error::Result;
use crate::file;
use crate::model::{Bundle, Entities, Event, Graph, Journal};

pub(super) trait Resource: Clone {
    const ROUTE: &str;

    /// `None` if the body is something else, such as a login page.
    fn parse(body: &str) -> Option<Self>;
}

#[derive(Clone)]
pub(super) struct VersionedGraph {
    pub graph: Arc<Graph>,
    pub version: String,
}

impl Resource for VersionedGraph {
    const ROUTE: &str = "";

    fn parse(body: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct ProjectBody<'a> {
            #[serde(borrow)]
            bundle: &'a RawValue,
            version: String,
        }
        let ProjectBody { bundle, version } = serde_json::from_str(body).ok()?;
        let is_decimal = !version.is_empty() && version.bytes().all(|byte| byte.is_ascii_digit());
        if !is_decimal || !bundle.get().starts_with('{') {
            return None;
        }
        let bundle = Bundle { journal: None, ..Bundle::parse(bundle.get()).ok()? };
        Some(Self { graph: Arc::new(Graph::new(bundle)), version })
    }
}

impl Resource for Arc<Journal> {
    const ROUTE: &str = "/journal";

    fn parse(body: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct JournalBody<T> {
            journal: T,
        }
        // An entry that is no object takes the slower route, and is left for the validator.
        let plain =
            serde_json::from_str::<JournalBody<Entities<Event>>>(body).map(|body| body.journal.0);
        let events = plain.or_else(|_| {
            let body = serde_json::from_str::<JournalBody<Vec<Value>>>(body);
            body.map(|body| body.journal.into_iter().map(Event::from).collect())
        });
        Some(Arc::new(Journal::new(events.ok()?, Vec::new())))
    }
}

/// A reply that is kept for the next process. Like any other, it is used only after a 304.
struct DiskCopy {
    path: PathBuf,
    /// The first line of the file, which ties it to one token. The `ETag` and the body follow.
    owner: String,
}

pub(super) struct LastReply<T> {
    etag: Option<String>,
    body: Vec<u8>,
    value: T,
}

pub(super) struct Fetched<T> {
    pub value: T,
    /// Whether it differs from the last reading, or is the first.
    pub is_new: bool,
}

impl Remote {
    pub(super) fn fetch<T: Resource>(&self, last: &mut Option<LastReply<T>>) -> Result<Fetched<T>> {
        let copy = if self.choice.keeps_copy { DiskCopy::of(self, T::ROUTE) } else { None };
        if last.is_none() {
            *last = copy.as_ref().and_then(DiskCopy::load);
        }
        let reply = self.get(T::ROUTE, last.as_ref().and_then(|last| last.etag.as_deref()))?;
        let fetched = match (reply.status, &last) {
            (StatusCode::NOT_MODIFIED, Some(last)) if last.etag.is_some() => {
                return Ok(Fetched { value: last.value.clone(), is_new: false });
            }
            (StatusCode::OK, Some(last)) if last.body == reply.body => {
                Fetched { value: last.value.clone(), is_new: false }
            }
            (StatusCode::OK, _) => {
                let parsed = str::from_utf8(&reply.body).ok().and_then(T::parse);
                Fetched { value: parsed.ok_or_else(|| self.refusal(&reply))?, is_new: true }
            }
            _ => return Err(self.refusal(&reply)),
        };
        let etag = reply.header(header::ETAG).map(str::to_owned);
        if let (Some(copy), Some(etag)) = (&copy, &etag) {
            let head = format!("{}\n{etag}\n", copy.owner);
            // Without the copy, the next process only downloads the reply again.
            let _ = file::replace_private(&copy.path, &[head.as_bytes(), &reply.body].concat());
        }
        *last = Some(LastReply { etag, body: reply.body, value: fetched.value.clone() });
        Ok(fetched)
    }
}

impl DiskCopy {
    fn of(remote: &Remote, route: &str) -> Option<Self> {
        let url = remote.url() + route;
        let owner = digest(&format!("{url} {}", remote.token.authorization()));
        Some(Self { path: cache_file("hosted", &url)?, owner })
    }

    fn load<T: Resource>(&self) -> Option<LastReply<T>> {
        let text = String::from_utf8(file::read(&self.path).ok()??).ok()?;
        let (etag, body) = text.strip_prefix(&self.owner)?.strip_prefix('\n')?.split_once('\n')?;
        Some(LastReply { etag: Some(etag.to_owned()), body: body.into(), value: T::parse(body)? })
    }
}

/// The file for a URL, in a folder of the user's cache.
pub(super) fn cache_file(folder: &str, url: &str) -> Option<PathBuf> {
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir().join(env!("CARGO_PKG_NAME"));
    // A relative folder would lie in the repository.
    if cache.is_relative() { None } else { Some(cache.join(folder).join(digest(url))) }
}

fn digest(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
