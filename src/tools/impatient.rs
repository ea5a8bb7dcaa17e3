//! The store of a hook. It must not keep an agent waiting, so the map is loaded once for all its
//! questions, and within a time limit.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::error::{Result, refuse};
use crate::store::discovery::Choice;
use crate::store::{Backend, Codebase, Parts, State, Store, discovery};

const HOSTED_PATIENCE: Duration = Duration::from_secs(2);
/// This is enough for a very large map on a busy machine, and far less than a call waits for the lock.
const REPO_PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct ImpatientStore {
    choice: Choice,
    store: Box<dyn Store>,
    loaded: Option<(Parts, State)>,
}

impl ImpatientStore {
    pub fn open(choice: Choice) -> Result<Self> {
        Ok(Self { store: discovery::open(&choice)?, choice, loaded: None })
    }
}

impl Store for ImpatientStore {
    fn backend(&self) -> Backend {
        self.store.backend()
    }

    fn codebase(&self) -> Codebase {
        self.store.codebase()
    }

    /// A thread that is still waiting when the time is up ends with the process.
    fn load(&mut self, parts: Parts) -> Result<State> {
        if let Some((loaded, state)) = &self.loaded
            && (*loaded == parts || Parts { findings: false, ..*loaded } == parts)
        {
            return Ok(state.clone());
        }
        let (choice, (sender, receiver)) = (self.choice.clone(), mpsc::channel());
        thread::spawn(move || {
            sender.send(discovery::open(&choice).and_then(|mut store| store.load(parts))).is_ok()
        });
        let patience = match self.backend() {
            Backend::Repo => REPO_PATIENCE,
            Backend::Hosted => HOSTED_PATIENCE,
        };
        let Ok(state) = receiver.recv_timeout(patience) else {
            refuse!(Contention, "The map did not load in time.");
        };
        Ok(self.loaded.insert((parts, state?)).1.clone())
    }
}
