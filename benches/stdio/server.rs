//! The stdio driver: one running server, with every reply timed and checked.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Result;
use crate::program::Program;
use crate::workspace::Workspace;

/// It is killed when dropped.
pub(crate) struct Server {
    name: &'static str,
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    sent: u64,
    started: Instant,
    /// From the start of the process to the arrival of the latest reply.
    pub age_at_reply: Duration,
}

pub(crate) struct Reply {
    pub result: Value,
    /// From sending the request to having read the reply. Parsing it is not counted.
    pub time: Duration,
}

impl Server {
    /// Starts the server and completes the handshake.
    pub fn start(program: &Program, workspace: &Workspace) -> Result<Self> {
        let mut command = program.command(workspace);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let started = Instant::now();
        let mut process = command.spawn()?;
        let mut server = Self {
            name: program.name,
            input: process.stdin.take().expect("it is piped"),
            output: BufReader::with_capacity(1 << 16, process.stdout.take().expect("it is piped")),
            process,
            sent: 0,
            started,
            age_at_reply: Duration::ZERO,
        };
        let client = json!({"name": "bench", "version": "1"});
        server.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
        )?;
        let initialized = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
        server.input.write_all(format!("{initialized}\n").as_bytes())?;
        Ok(server)
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Reply> {
        self.sent += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params});
        let (request, mut line) = (format!("{request}\n"), String::new());

        let asked = Instant::now();
        self.input.write_all(request.as_bytes())?;
        self.output.read_line(&mut line)?;
        let answered = Instant::now();
        self.age_at_reply = answered - self.started;

        let mut reply: Value = line.parse().unwrap_or_default();
        if reply["id"] != self.sent
            || !reply["result"].is_object()
            || reply["result"]["isError"] == true
        {
            let answer = if line.is_empty() { "nothing: it ended" } else { &line };
            return Err(
                format!("{} was sent {request:.500}and said {answer:.2000}", self.name).into()
            );
        }
        Ok(Reply { result: reply["result"].take(), time: answered - asked })
    }

    /// A call that must succeed. The reply holds the tool's own result.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Reply> {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}))?;
        let text = reply.result["content"][0]["text"].as_str();
        let text = text.ok_or_else(|| format!("{} answered {tool} without text", self.name))?;
        Ok(Reply { result: text.parse()?, time: reply.time })
    }

    pub fn tool_names(&mut self) -> Result<Vec<String>> {
        let listing = self.request("tools/list", json!({}))?.result;
        let tools = listing["tools"].as_array().ok_or("tools/list gave no tools")?;
        Ok(tools.iter().filter_map(|tool| tool["name"].as_str()).map(str::to_owned).collect())
    }

    pub fn require_valid_map(&mut self) -> Result<()> {
        let verdict = self.call("validate_bundle", json!({}))?.result;
        if verdict["valid"] != true {
            let verdict = verdict.to_string();
            return Err(format!("{} finds the map invalid: {verdict:.2000}", self.name).into());
        }
        Ok(())
    }

    /// In bytes; `None` outside Linux.
    pub fn peak_memory(&self) -> Option<u64> {
        self.memory("VmHWM:")
    }

    /// In bytes; `None` outside Linux.
    pub fn resident_memory(&self) -> Option<u64> {
        self.memory("VmRSS:")
    }

    fn memory(&self, field: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let value = status.lines().find_map(|line| line.strip_prefix(field))?;
        Some(value.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
