//! How a hook asks the map. It must not keep an agent waiting, so the map is loaded once for all its
//! calls, and within a time limit.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::Settings;
use super::client::Reads;
use crate::code::Workspace;
use crate::error::{Result, refuse};
use crate::store::choice::Choice;
use crate::store::{Backend, Codebase, Parts, State, discovery};
use crate::validate::require_shape;

const HOSTED_PATIENCE: Duration = Duration::from_secs(2);
/// This is enough for a very large map on a busy machine, and far less than a call waits for the lock.
const REPO_PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct HookClient {
    choice: Choice,
    backend: Backend,
    codebase: Codebase,
    /// The repository's root.
    pub root: PathBuf,
    /// Hooks read either the graph alone, or all that the validator looks at.
    graph: OnceCell<State>,
    whole: OnceCell<State>,
}

impl HookClient {
    pub fn open(choice: Choice) -> Result<Self> {
        let store = discovery::open(&choice)?;
        let (backend, codebase) = (store.backend(), store.codebase());
        let root = codebase.root()?;
        Ok(Self { choice, backend, codebase, root, graph: OnceCell::new(), whole: OnceCell::new() })
    }

    /// The same map as it was at a revision.
    pub fn at(&self, revision: &str) -> Result<Self> {
        Self::open(Choice { at: Some(revision.to_owned()), ..self.choice.clone() })
    }

    /// The map's own files, from the root.
    pub fn own_files(&self) -> Vec<String> {
        self.codebase.own_files(&self.root)
    }

    /// A path as one from the root, unless it leads elsewhere.
    pub fn inside(&self, path: &Path) -> Option<String> {
        self.codebase.inside(path.to_str()?).ok()
    }

    pub fn ask<A: Reads>(&self, arguments: A) -> Result<A::Result> {
        let settings = Settings { read_only: true, ..Settings::default() };
        let call = settings.admit_entry(self.backend, A::TOOL, json!(arguments))?;
        let loaded = if call.parts().verdict { &self.whole } else { &self.graph };
        let state = match loaded.get() {
            Some(state) => state,
            None => self.load(call.parts()).map(|state| loaded.get_or_init(|| state))?,
        };
        if !call.parts().verdict {
            require_shape(state.map.graph())?;
        }
        A::run(state, &self.codebase, call.arguments_in(state.map.graph()), call.limit())
    }

    /// A thread that is still waiting when the time is up ends with the process.
    fn load(&self, parts: Parts) -> Result<State> {
        let (choice, (sender, receiver)) = (self.choice.clone(), mpsc::channel());
        thread::spawn(move || {
            sender.send(discovery::open(&choice).and_then(|mut store| store.load(parts))).is_ok()
        });
        let patience = match self.backend {
            Backend::Repo => REPO_PATIENCE,
            Backend::Hosted => HOSTED_PATIENCE,
        };
        match receiver.recv_timeout(patience) {
            Ok(state) => state,
            Err(_) => refuse!(Contention, "The map did not load in time."),
        }
    }
}
