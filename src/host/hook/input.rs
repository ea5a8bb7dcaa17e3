//! What a host tells a hook. The hosts agree on most keys, and the aliases cover the rest.

use std::io::{BufRead, Read};
use std::path::PathBuf;

use indexmap::IndexSet;
use serde_json::{Deserializer, Value};

use crate::host::SETUPS;
use crate::host::table::Hooks;
use crate::tools::hosts::local_path;

/// The lines of a patch that name a file which exists afterwards.
const PATCH_HEADERS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "*** Move to: "];

pub(crate) struct Input(Value);

#[derive(Clone, Copy)]
pub(super) enum Event {
    Start,
    Edit,
    Stop,
}

impl Input {
    /// Reads no further than the end of the JSON value, since a host may keep the pipe open.
    pub fn read(mut input: impl BufRead) -> Option<Self> {
        // PowerShell puts a byte order mark ahead of what it pipes.
        input.skip_until(b'{').ok()?;
        Deserializer::from_reader(b"{".chain(input)).into_iter().next()?.ok().map(Self)
    }

    /// Where the agent may be working. Cursor names each folder of its workspace.
    pub(super) fn folders(&self) -> IndexSet<PathBuf> {
        let roots = self.0["workspace_roots"].as_array().into_iter().flatten();
        let names = self.text(&["cwd"]).into_iter().chain(roots.filter_map(Value::as_str));
        names.filter_map(|name| std::path::absolute(local_path(name)).ok()).collect()
    }

    /// The event, and the hooks of the host that sent it. Hosts share the names of events, so the
    /// named host is tried first, and then one that is known by a key.
    pub(super) fn event(&self, host: Option<&str>) -> Option<(Event, &'static Hooks)> {
        let (name, tool) = (self.event_name()?, self.text(&["tool_name"]).unwrap_or_default());
        let named = SETUPS.iter().find(|setup| host == Some(&setup.name));
        let all = SETUPS.iter().filter_map(|setup| setup.hooks.as_ref());
        let known = all
            .clone()
            .filter(|hooks| hooks.known_by.as_ref().is_some_and(|key| !self.0[key].is_null()));
        for hooks in
            named.and_then(|setup| setup.hooks.as_ref()).into_iter().chain(known).chain(all)
        {
            if name == hooks.events.start {
                return Some((Event::Start, hooks));
            } else if name == hooks.events.edit && hooks.edit_tools.iter().any(|it| it == tool) {
                return Some((Event::Edit, hooks));
            } else if name == hooks.events.stop {
                return Some((Event::Stop, hooks));
            }
        }
        None
    }

    pub(super) fn event_name(&self) -> Option<&str> {
        self.text(&["hook_event_name", "hookEventName"])
    }

    pub(super) fn session_id(&self) -> &str {
        self.text(&["session_id", "sessionId", "conversation_id"]).unwrap_or_default()
    }

    /// What tells this event from the one before it, if it is part of a conversation.
    pub(super) fn occasion(&self) -> Option<String> {
        if self.session_id().is_empty() {
            return None;
        }
        Some(format!("{} {}", self.0["source"], self.0["tool_input"]))
    }

    /// Whether this start only follows a shortening of the conversation, so that the same work goes on.
    pub(super) fn is_compaction(&self) -> bool {
        self.0["source"] == "compact"
    }

    /// Whether the agent is stopping by itself, and not after a reminder, a failure or an interruption.
    pub(super) fn may_be_reminded(&self) -> bool {
        self.0["stop_hook_active"] != true
            && self.text(&["status"]).is_none_or(|status| status == "completed")
    }

    /// The files of an edit, as the host spells them.
    pub(super) fn edited_files(&self) -> Vec<&str> {
        let input = &self.0["tool_input"];
        let list = |key: &str| input[key].as_array().into_iter().flatten();
        let mut files: Vec<&str> = list("files").filter_map(Value::as_str).collect();
        for edit in [input].into_iter().chain(list("replacements")) {
            let keys = ["file_path", "filePath", "notebook_path", "path"];
            files.extend(keys.iter().filter_map(|key| edit[key].as_str()));
        }
        for patch in [input, &input["command"], &input["input"]] {
            for line in patch.as_str().unwrap_or_default().lines() {
                files.extend(PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)));
            }
        }
        files
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.0[key].as_str().filter(|text| !text.is_empty()))
    }
}
