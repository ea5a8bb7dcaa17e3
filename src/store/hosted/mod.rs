//! A map kept by the Arkaik service, which holds the lock, the gate and the journal.

mod agent;
mod cached;
mod dry_run;
mod failure;
pub mod link;
mod origin;
mod project_edit;
mod proxy;
mod request;
mod settings;
mod transport;
mod writes;

use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};

use self::agent::Agents;
use self::cached::{LastReply, VersionedGraph};
pub use self::origin::Origin;
use self::request::{Route, WriteRequest};
use self::settings::AccessToken;
pub use self::writes::WriteAccess;
use super::discovery::Choice;
use super::{Backend, Edit, Parts, State, Store};
use crate::error::{ErrorKind, Result, refuse};
use crate::model::{Graph, Journal, ProductMap};
use crate::mutation::Receipt;
use crate::quality::Quality;
use crate::validate::{Finding, findings};

/// How often a call starts over because another writer got in between.
const RETRIES: usize = 39;

/// A hosted project, and the means of reaching it.
pub struct Remote {
    pub origin: Origin,
    pub project: String,
    token: AccessToken,
    choice: Choice,
    /// They are built by the first request, so that starting the server costs nothing.
    agents: OnceLock<Result<Agents>>,
}

impl Remote {
    /// Whether the service would take a write, found out without making one.
    pub fn write_access(self) -> Result<WriteAccess> {
        let snapshot = self.fetch::<VersionedGraph>(&mut None);
        let access = snapshot.and_then(|it| self.probe_write_access(&it.value.version));
        access.map_err(|error| self.token.scrub_error(error))
    }
}

pub(crate) struct HostedStore {
    remote: Remote,
    snapshot: Option<LastReply<VersionedGraph>>,
    journal: Option<LastReply<Arc<Journal>>>,
}

impl HostedStore {
    pub fn new(remote: Remote) -> Self {
        Self { remote, snapshot: None, journal: None }
    }

    /// The state, and the version that its graph is at.
    fn read(&mut self, parts: Parts) -> Result<(State, String)> {
        let (VersionedGraph { graph, version }, journal) = match parts {
            Parts { verdict: true, .. } => self.read_one_moment()?,
            Parts { journal: true, .. } => (
                self.remote.fetch(&mut self.snapshot)?.value,
                self.remote.fetch(&mut self.journal)?.value,
            ),
            _ => (self.remote.fetch(&mut self.snapshot)?.value, Arc::default()),
        };
        let quality = parts.quality_from(|| Quality::from_section(graph.bundle().quality()))?;
        Ok((State { map: ProductMap { graph, journal }, quality }, version))
    }

    /// The graph and the journal take two requests, and a write between them would look like a
    /// fault of the map. So they are read in turn until one is the same as on its last reading,
    /// which shows that the other belongs with it, or until the pair has no fault anyway.
    fn read_one_moment(&mut self) -> Result<(VersionedGraph, Arc<Journal>)> {
        let mut snapshot = self.remote.fetch(&mut self.snapshot)?;
        for _ in pauses(Duration::ZERO, Duration::ZERO) {
            let journal = self.remote.fetch(&mut self.journal)?;
            if !journal.is_new || has_no_fault(&snapshot.value.graph, &journal.value) {
                return Ok((snapshot.value, journal.value));
            }
            snapshot = self.remote.fetch(&mut self.snapshot)?;
            if !snapshot.is_new {
                return Ok((snapshot.value, journal.value));
            }
        }
        refuse!(
            Contention,
            "Other writers keep changing the project, so its graph and its journal could not be \
             read together. Try again."
        )
    }

    fn write(&mut self, parts: Parts, actor: &str, edit: Edit) -> Result<Receipt> {
        let mut retries = None;
        loop {
            let started = Instant::now();
            let (state, version) = self.read(parts)?;
            // The service folds quality events into its own section, so the files are not needed.
            let write = state.edited(actor, edit)?;
            let Some(request) = WriteRequest::of(&write)? else { return Ok(Receipt::default()) };
            let sent = match request.route {
                _ if write.dry_run => return dry_run::answer(&write, &request),
                // Its lock must cover the read too, so the edit starts over.
                Route::Project => return self.edit_project(parts, actor, edit, started.elapsed()),
                Route::QualityEvents => return self.remote.post_transitions(&request.body),
                Route::Mutations => self.remote.post_ops(&write, &request.body, &version),
            };
            if !sent.as_ref().is_err_and(|error| error.kind() == ErrorKind::Contention) {
                return sent;
            }
            // Other writers need about as long for an attempt as we do.
            let attempt = started.elapsed().max(Duration::from_millis(2));
            match retries.get_or_insert_with(|| pauses(attempt / 2, 4 * attempt)).next() {
                Some(pause) => thread::sleep(pause),
                None => return sent,
            }
        }
    }
}

impl Store for HostedStore {
    fn backend(&self) -> Backend {
        Backend::Hosted
    }

    fn codebase(&self) -> super::Codebase {
        super::Codebase::around(self.remote.choice.clone())
    }

    fn load(&mut self, parts: Parts) -> Result<State> {
        let loaded = self.read(parts).map(|(state, _)| state);
        loaded.map_err(|error| self.remote.token.scrub_error(error))
    }

    fn transact(&mut self, parts: Parts, actor: &str, edit: Edit) -> Result<Receipt> {
        self.write(parts, actor, edit).map_err(|error| self.remote.token.scrub_error(error))
    }
}

fn has_no_fault(graph: &Graph, journal: &Journal) -> bool {
    let is_suspect =
        |finding: &Finding| finding.is_error() || finding.path().starts_with("journal");
    !findings(graph, journal).iter().any(is_suspect)
}

/// The pauses of one call's race against other writers, for as long as it may go on. They grow from
/// `first` to `longest`, and each is stretched by a random part, up to twice its length.
fn pauses(first: Duration, longest: Duration) -> impl Iterator<Item = Duration> {
    let deadline = Instant::now() + agent::request_timeout();
    let growing = ExponentialBuilder::new().with_min_delay(first).with_max_delay(longest);
    let pauses = growing.with_jitter().with_max_times(RETRIES).build();
    pauses.take_while(move |_| Instant::now() < deadline)
}
