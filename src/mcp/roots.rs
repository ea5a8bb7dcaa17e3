//! Following an agent into another worktree. A host doesn't restart its servers for that, but it
//! lists the folders that it works in as its roots.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use serde_json::{Value, json};

use super::Output;
use super::rpc::UNKNOWN_METHOD;
use crate::checkout::Checkout;
use crate::error::{Result, refuse};
use crate::file::canonical;
use crate::model::Json;
use crate::store::discovery::{self, Choice};
use crate::tools::hosts::local_path;
use crate::tools::{Client, Settings};

const PATIENCE: Duration = Duration::from_secs(2);

/// The folders in a client's answer to `roots/list`, if it is one.
pub(super) fn listed(answer: Option<&Value>) -> Option<Vec<PathBuf>> {
    let roots = answer.field("roots")?.as_array()?.iter();
    let paths = roots.filter_map(|root| root.text("uri")).map(local_path);
    Some(paths.filter(|path| path.is_absolute()).map(|path| canonical(&path)).collect())
}

/// The roots of a client that has shaken hands, and so takes requests of ours.
pub(super) struct Roots {
    output: Output,
    responses: Receiver<Value>,
    /// The id of our latest request.
    id: u64,
    /// That request went unanswered.
    is_silent: bool,
}

impl Roots {
    pub fn new(output: Output, responses: Receiver<Value>) -> Self {
        Self { output, responses, id: 0, is_silent: false }
    }

    /// Each call asks anew, because Claude Code moves without sending `list_changed`. A client that
    /// didn't answer isn't waited for again until it does.
    pub fn ask(&mut self) -> Option<Vec<PathBuf>> {
        if self.responses.try_iter().count() == 0 && self.is_silent {
            return None;
        }
        (self.id, self.is_silent) = (self.id + 1, true);
        let request = json!({"jsonrpc": "2.0", "id": self.id, "method": "roots/list"});
        self.output.send(request.to_string()).ok()?;
        let response =
            self.responses.recv_timeout(PATIENCE).ok().filter(|it| it["id"] == self.id)?;
        self.is_silent = false;
        if response["error"]["code"] == UNKNOWN_METHOD {
            return Some(Vec::new());
        }
        listed(response.get("result"))
    }
}

/// The map that calls go to, and the folder from which it was found.
pub(crate) struct Workplace {
    /// Its `folder` is where the roots have led, if that is elsewhere.
    choice: Choice,
    /// The folder that holds, or would hold, the map that was found at the start. It is `None` if
    /// `--bundle` named the map.
    start: Option<PathBuf>,
    pub(super) client: Client,
}

impl Workplace {
    pub fn open(choice: Choice, settings: Settings) -> Result<Self> {
        let client = Client::open(&choice, settings)?;
        let start = match choice.bundle {
            Some(_) => None,
            None => discovery::map_folder(&choice)?.ancestors().nth(2).map(canonical),
        };
        Ok(Self { choice, start, client })
    }

    /// Whether any roots could lead elsewhere. If not, the client is spared the question.
    pub(super) fn may_move(&self) -> bool {
        self.start.as_deref().is_some_and(|start| {
            !has_map(start) || Checkout::around(start).is_some_and(|it| it.has_several_worktrees())
        })
    }

    /// The client of the map that the roots lead to, or of the last one if they are unknown.
    pub(super) fn enter(&mut self, roots: Option<&[PathBuf]>) -> Result<&mut Client> {
        let folder = roots.map_or(self.choice.folder.clone(), |roots| self.destination(roots));
        if let Some(folder) = folder.as_deref().filter(|folder| !folder.is_dir()) {
            let folder = folder.display();
            refuse!(
                NotFound,
                "The host's roots lead to {folder}, which can't be entered. Restore it, or leave that worktree."
            );
        }
        if folder != self.choice.folder {
            let choice = Choice { folder, ..self.choice.clone() };
            self.client.move_to(&choice)?;
            self.choice = choice;
        }
        Ok(&mut self.client)
    }

    fn destination(&self, roots: &[PathBuf]) -> Option<PathBuf> {
        let start = self.start.as_deref()?;
        let mut checkouts = roots.iter().filter_map(|root| Checkout::around(root));
        if let Some(own) = Checkout::around(start) {
            // An editor may have two worktrees open, and starts a server in each.
            if checkouts.clone().any(|checkout| checkout.root() == own.root()) {
                return None;
            }
            if let Some(other) = checkouts.find(|checkout| checkout.is_sibling_of(&own)) {
                return Some(other.root().join(start.strip_prefix(own.root()).ok()?));
            }
        }
        // Some hosts start a server outside of all their roots, such as in the home folder.
        if has_map(start) || (start.exists() && roots.iter().any(|root| start.starts_with(root))) {
            return None;
        }
        roots.iter().find(|root| has_map(root)).cloned()
    }
}

fn has_map(folder: &Path) -> bool {
    folder.join(discovery::MAP_FOLDER).is_dir()
}
