//! What the hooks remember of one conversation. Hosts run hooks side by side, so each fact is a file
//! of its own.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::checkout::{file_name, state_folder};
use crate::error::Result;
use crate::file;
use crate::tools::Client;

const STARTED: &str = "started";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// A host runs the hooks of one event side by side, or each as soon as the one before has ended.
const SAME_EVENT: Duration = Duration::from_secs(5);

pub(super) struct Session {
    /// When this hook began.
    began: SystemTime,
    folder: PathBuf,
}

impl Session {
    /// One conversation may move between several worktrees and maps, and has a folder for each.
    pub fn open(map: &Client, id: &str) -> Result<Self> {
        let root = map.codebase().root()?;
        let own_files = map.codebase().own_files(&root);
        let conversation = state_folder(&root)?.with_file_name("sessions").join(file_name(id));
        let folder = conversation.join(file_name(format!("{root:?} {own_files:?}")));
        Ok(Self { began: SystemTime::now(), folder })
    }

    /// Notes that the conversation starts now, and removes those that have long been idle. No host
    /// says when one is over.
    pub fn start(&self) {
        let _ = file::replace_private(&self.folder.with_file_name(STARTED), b"");
        let sessions = self.folder.ancestors().nth(2).and_then(|all| fs::read_dir(all).ok());
        for session in sessions.into_iter().flatten().flatten() {
            let changed = session.metadata().and_then(|about| about.modified());
            if changed.is_ok_and(|time| time.elapsed().is_ok_and(|idle| idle > KEPT_FOR)) {
                let _ = fs::remove_dir_all(session.path());
            }
        }
    }

    /// When the conversation started, in any worktree, in seconds since 1970.
    pub fn start_time(&self) -> Option<u64> {
        let time = self.folder.with_file_name(STARTED).metadata().ok()?.modified().ok()?;
        Some(time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
    }

    pub fn has_said(&self, topic: &str) -> bool {
        self.folder.join(file_name(topic)).exists()
    }

    /// Whether it falls to this call to speak on a topic, which is so only once. It is never so where
    /// that can't be remembered, for a reminder would then keep the agent from ever stopping.
    pub fn claim(&self, topic: &str) -> bool {
        let marker = self.folder.join(file_name(topic));
        fs::create_dir_all(&self.folder).and_then(|()| File::create_new(marker)).is_ok()
    }

    /// Whether another hook has just said this, as happens when a host finds ours in several files.
    /// If not, this one is noted as saying it.
    pub fn is_repeat(&self, message: &str) -> bool {
        let Ok(_turn) = file::lock(&self.folder.join("lock"), SAME_EVENT) else { return false };
        let marker = self.folder.join(file_name(message));
        let said = marker.metadata().and_then(|about| about.modified());
        if said.is_ok_and(|time| time + SAME_EVENT > self.began) {
            return true;
        }
        let _ = File::create(marker).and_then(|marker| marker.set_modified(SystemTime::now()));
        false
    }

    pub fn recall<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_slice(&file::read(&self.folder.join(name)).ok()??).ok()
    }

    /// A failure costs only some precision later, so it is passed over.
    pub fn remember(&self, name: &str, fact: &impl Serialize) {
        let bytes = serde_json::to_vec(fact).unwrap_or_default();
        let _ = file::replace_private(&self.folder.join(name), &bytes);
    }
}
