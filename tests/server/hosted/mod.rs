//! The hosted store, against a stub of the service.

mod approvals;
mod code;
mod concurrency;
mod doctor;
mod dry_runs;
mod failures;
mod hooks;
mod kritik;
mod network;
mod parity;
mod project_edits;
mod released_link;
mod report;
mod requests;
mod selection;
mod stub;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use stub::{PROJECT, Service, Stub, TOKEN};

use crate::support::{Repo, Server};

const MUTATE: &str = "POST /mutations";

/// The service with a repository's map as its project.
fn service_of(repo: &Repo) -> Service {
    Service::new(repo.bundle(), repo.journal())
}

/// A stub, an empty folder to run in, and a home folder.
struct Hosted {
    stub: Stub,
    folder: Repo,
    home: Repo,
}

impl Hosted {
    fn example() -> Self {
        Self::of(Stub::start(service_of(&Repo::example())))
    }

    fn of(stub: Stub) -> Self {
        Self { stub, folder: Repo::blank(), home: Repo::blank() }
    }

    /// Makes the stub refuse invalid graphs, at the cost of a process for each write.
    fn gated(self) -> Self {
        self.stub.state().service.gate = Some(|bundle| {
            let repo = Repo::blank();
            repo.write(Repo::BUNDLE, bundle.to_string());
            let mut verdict: Value = repo.run(&["validate", "--json"]).1.parse().unwrap();
            // The service's validator gives no advice of ours on stored errors.
            for error in verdict["errors"].as_array_mut().unwrap() {
                let message = error["message"].as_str().unwrap();
                let advice = [" Its `fix`", " A repair"].iter().find_map(|it| message.find(it));
                error["message"] = message[..advice.unwrap_or(message.len())].into();
                error.as_object_mut().unwrap().shift_remove("fix");
            }
            verdict
        });
        self
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = pointed_at(&self.stub.url, self.folder.command(arguments));
        for name in ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"] {
            command.env(name, self.home.path(""));
        }
        command.env_remove("XDG_CONFIG_HOME").env_remove("XDG_CACHE_HOME");
        command
    }

    fn serve(&self) -> Server {
        Server::start(&mut self.command(&[]))
    }

    /// A node as the service has it; null if it has none.
    fn node(&self, id: &str) -> Value {
        let state = self.stub.state();
        let mut nodes = stub::list(&state.service.bundle["nodes"]).iter();
        nodes.find(|node| node["id"] == id).cloned().unwrap_or_default()
    }
}

fn pointed_at(url: &str, mut command: Command) -> Command {
    command.envs([("ARKAIK_URL", url), ("ARKAIK_PROJECT", PROJECT), ("ARKAIK_TOKEN", TOKEN)]);
    command
}

/// Runs a command to its end: whether it succeeded, and all that it printed.
#[track_caller]
fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!printed.contains(TOKEN), "the token is in {printed}");
    (output.status.success(), printed)
}

#[track_caller]
fn assert_fails(command: &mut Command, parts: &[&str]) {
    let (succeeded, printed) = run(command);
    assert!(!succeeded, "{printed}");
    crate::support::assert_says(&json!({"message": printed}), parts);
}

/// What the command `hook` prints at the start of a new conversation.
fn briefing(hook: &mut Command) -> String {
    let session = jiff::Timestamp::now().to_string();
    let event = json!({"hook_event_name": "SessionStart", "session_id": session});
    let mut child = hook.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(child.stdin.take().unwrap(), "{event}").unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn new_view(title: &str) -> Value {
    json!({"species": "view", "title": title, "platforms": ["web"]})
}

fn set_key(key: &str, value: impl Into<Value>) -> Value {
    json!({"node_id": "V-home", "patch": {"metadata": {key: value.into()}}})
}

#[test]
fn a_rename_and_a_merge_are_each_one_request_that_the_service_takes() {
    let hosted = Hosted::example().gated();
    let mut server = hosted.serve();
    let flows = server.call("list_nodes", json!({"species": "flow"}));
    let project = server.call("get_overview", json!({}))["project"].to_string();
    let flow = crate::support::each(&flows["nodes"], "id")
        .into_iter()
        .rfind(|id| !project.contains(id))
        .unwrap();
    let before = server.call("get_node", json!({"node_id": flow}));
    server.call("rename_node", json!({"node_id": flow, "new_id": "F-renamed"}));
    let after = server.call("get_node", json!({"node_id": "F-renamed"}));
    assert_eq!(stub::list(&after["edges"]).len(), stub::list(&before["edges"]).len());

    server.call("create_node", json!({"species": "view", "title": "Purse", "platforms": ["web"]}));
    server.call("rename_node", json!({"node_id": "V-wallet", "new_id": "V-purse", "merge": true}));
    server.assert_valid();
}
