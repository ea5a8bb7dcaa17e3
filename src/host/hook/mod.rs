//! The hooks, which make the map's upkeep a side effect: a briefing at the start, a hint after an
//! edit, and a reminder before stopping. Each says nothing unless it has something useful.

mod briefing;
mod drift;
mod hint;
mod input;
mod map_errors;
mod reminder;
mod session;
mod text;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use serde_json::json;

use self::input::Event;
pub(crate) use self::input::Input;
use self::session::Session;
use crate::checkout::Checkout;
use crate::checkout::arrivals::Mark;
use crate::code::Workspace;
use crate::error::{Result, refuse};
use crate::file;
use crate::model::ProductMap;
use crate::store::choice::Choice;
use crate::store::{Backend, Codebase, Parts, discovery};
use crate::tools::hosts::local_path;

const HOSTED_PATIENCE: Duration = Duration::from_secs(2);
/// Enough for a very large map on a busy machine, and far less than a call waits for the lock.
const REPO_PATIENCE: Duration = Duration::from_secs(5);

/// What every hook works with.
struct Context {
    choice: Choice,
    backend: Backend,
    workspace: Codebase,
    /// The repository's root.
    root: PathBuf,
    session: Session,
}

/// The reply to a host's event, from the first of its folders that has anything to say.
pub(crate) fn answer(input: &Input, host: Option<&str>, choice: &Choice) -> Option<String> {
    let (event, hooks) = input.event(host)?;
    let folders = input.folders();
    let text = if folders.is_empty() {
        message(input, event, choice)
    } else {
        folders.iter().find_map(|folder| {
            env::set_current_dir(folder).ok()?;
            message(input, event, choice)
        })
    };
    let reply = if matches!(event, Event::Stop) { &hooks.reminder } else { &hooks.context };
    // The text goes in last, so that nothing in it is taken for a placeholder.
    let reply = reply.to_string().replace("$EVENT", input.event_name()?);
    Some(reply.replace(r#""$TEXT""#, &json!(text?).to_string()))
}

/// What there is to say about the map that is found from the working directory.
fn message(input: &Input, event: Event, choice: &Choice) -> Option<String> {
    let context = Context::open(choice.clone(), input.session_id()).ok()?;
    let text = match event {
        Event::Start => briefing::briefing(&context, input),
        Event::Edit => hint::hint(&context, input),
        Event::Stop => reminder::reminder(&context, input),
    };
    let text = text.ok()??;
    let is_repeat = |occasion| context.session.is_repeat(&format!("{occasion} {text}"));
    if input.occasion().is_some_and(is_repeat) { None } else { Some(text) }
}

impl Context {
    fn open(choice: Choice, session_id: &str) -> Result<Self> {
        let store = discovery::open(&choice)?;
        let (backend, workspace) = (store.backend(), store.codebase());
        let root = workspace.root()?;
        // One conversation may move between several maps of one repository.
        let name = format!("{session_id} {:?}", workspace.own_files(&root));
        let session = Session::open(&root, &name)?;
        Ok(Self { choice, backend, workspace, root, session })
    }

    fn checkout(&self) -> Option<Checkout> {
        Checkout::around(&self.root)
    }

    /// Where git's history stands, if there is one.
    fn mark(&self) -> Option<Mark> {
        self.checkout()?.mark().ok()?
    }

    /// A host's path as one from the repository's root, unless it leads elsewhere.
    fn inside(&self, path: &str) -> Option<String> {
        let path = file::canonical(&std::path::absolute(local_path(path)).ok()?);
        self.workspace.inside(path.to_str()?).ok()
    }

    /// The map, unless it keeps us waiting. A thread that is still waiting ends with the process.
    fn load(&self, parts: Parts) -> Result<ProductMap> {
        let (choice, (sender, receiver)) = (self.choice.clone(), mpsc::channel());
        thread::spawn(move || {
            let state = discovery::open(&choice).and_then(|mut store| store.load(parts));
            sender.send(state.map(|state| state.map))
        });
        let patience = match self.backend {
            Backend::Repo => REPO_PATIENCE,
            Backend::Hosted => HOSTED_PATIENCE,
        };
        match receiver.recv_timeout(patience) {
            Ok(map) => map,
            Err(_) => refuse!(Contention, "The map did not load in time."),
        }
    }
}
