//! Stopping a server at a step of its write, through the hooks of a debug build.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Repo, Server};

pub const FAULTS: &str = "ARKAIK_TEST_FAULTS";

/// A call's result or refusal; `None` if the server died first.
pub fn call_with(repo: &Repo, faults: &str, tool: &str, arguments: Value) -> Option<Reply> {
    let mut server = Server::spawn(repo.command(&[]).env(FAULTS, faults));
    server.send("tools/call", json!({"name": tool, "arguments": arguments}));
    let reply = reply(&mut server);
    if reply.is_none() {
        assert_eq!(server.process.wait().unwrap().code(), Some(137), "it died of something else");
    }
    reply
}

type Reply = Result<Value, Value>;

fn reply(server: &mut Server) -> Option<Reply> {
    let result = &server.receive()?["result"];
    let body = result["content"][0]["text"].as_str().unwrap().parse().unwrap();
    Some(if result["isError"] == true { Err(body) } else { Ok(body) })
}

/// A server that stands still in the middle of a call, holding the lock.
pub struct Paused {
    pub server: Server,
    flag: PathBuf,
    _folder: Repo,
}

impl Paused {
    pub fn at(repo: &Repo, step: &str, tool: &str, arguments: Value) -> Self {
        let folder = Repo::blank();
        let flag = folder.path("paused");
        let faults = format!("{step}={}", flag.display());
        let mut server = Server::spawn(repo.command(&[]).env(FAULTS, faults));
        server.send("tools/call", json!({"name": tool, "arguments": arguments}));
        let is_paused = |_| {
            thread::sleep(Duration::from_millis(5));
            flag.exists()
        };
        assert!((0..12_000).any(is_paused), "{tool} never reached {step}");
        Self { server, flag, _folder: folder }
    }

    pub fn resume(mut self) -> Reply {
        fs::remove_file(&self.flag).unwrap();
        reply(&mut self.server).unwrap()
    }
}
