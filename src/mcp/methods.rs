//! The MCP methods, in both eras: with an `initialize` handshake, and stateless.

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;
use serde_json::{Value, json};

use super::roots::{self, Roots, Workplace};
use super::rpc::{Fault, INVALID_PARAMS, UNKNOWN_METHOD};
use crate::error::{quoted, refuse};
use crate::model::Json;
use crate::model::json::shown;
use crate::tools::hosts::Host;
use crate::tools::{Call, INSTRUCTIONS, SHORT_INSTRUCTIONS, Settings};

const STATELESS: &str = "2026-07-28";
/// Newest first.
const HANDSHAKE: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const UNSUPPORTED_VERSION: i32 = -32022;
const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
/// The catalog can't change while the server runs.
const TTL_MS: u64 = 3_600_000;

/// One host's connection.
pub(super) struct Session<'a> {
    workplace: &'a mut Workplace,
    roots: Roots,
    /// The client said in the handshake that it has roots.
    has_roots: bool,
    /// `--host` named it, so what the client calls itself doesn't count.
    is_host_given: bool,
}

impl<'a> Session<'a> {
    pub fn new(workplace: &'a mut Workplace, roots: Roots) -> Self {
        let is_host_given = workplace.client.settings.host.is_some();
        Self { workplace, roots, has_roots: false, is_host_given }
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.workplace.client.settings
    }

    /// `None` if the request was cancelled in time.
    pub fn serve(
        &mut self,
        method: &str,
        params: Value,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<String>, Fault> {
        let is_discovery = method == "server/discover";
        let is_stateless = is_stateless(&params)? || is_discovery;
        self.recognize_host(&params);
        let is_repeated = self.settings().host.is_some_and(|host| host.short_instructions);
        let instructions = if is_repeated { SHORT_INSTRUCTIONS } else { INSTRUCTIONS };
        let capabilities = json!({"tools": {}});
        let mut result = match method {
            "initialize" => {
                self.has_roots = params.field("capabilities").object("roots").is_some();
                let agreed =
                    params.text("protocolVersion").filter(|wanted| HANDSHAKE.contains(wanted));
                json!({
                    "protocolVersion": agreed.unwrap_or(HANDSHAKE[0]),
                    "capabilities": capabilities,
                    "serverInfo": server_info(),
                    "instructions": instructions,
                })
            }
            "server/discover" => {
                json!({"supportedVersions": versions(), "capabilities": capabilities, "instructions": instructions})
            }
            "ping" => return ping(&params).map(Some),
            "tools/list" => json!({}),
            "tools/call" => match self.call(params, is_cancelled)? {
                Some(result) => result,
                None => return Ok(None),
            },
            // Some hosts ask even a server that offers none of these, and show the error to the user.
            "resources/list" => json!({"resources": []}),
            "resources/templates/list" => json!({"resourceTemplates": []}),
            "prompts/list" => json!({"prompts": []}),
            _ => {
                return Err(Fault::new(
                    UNKNOWN_METHOD,
                    format!("There is no method {}.", quoted(method)),
                ));
            }
        };
        if is_stateless {
            mark_stateless(&mut result);
            if is_discovery || method.ends_with("/list") {
                result["ttlMs"] = TTL_MS.into();
                // What is offered depends on this server's flags.
                result["cacheScope"] = "private".into();
            }
        }
        if method != "tools/list" {
            return Ok(Some(result.to_string()));
        }
        // The build has printed each tool's entry already.
        let tools = self.settings().catalog().join(",");
        let marks = result.as_object().into_iter().flatten();
        let marks = marks.map(|(key, value)| format!(",{}:{value}", json!(key))).join("");
        Ok(Some(format!(r#"{{"tools":[{tools}]{marks}}}"#)))
    }

    /// A client names itself in the handshake or, without one, in each request.
    fn recognize_host(&mut self, params: &Value) {
        let meta = params.field("_meta");
        let client = params.field("clientInfo").or(meta.field(CLIENT_INFO));
        let name = client.text("name");
        if !self.is_host_given && (name.is_some() || self.settings().host.is_none()) {
            self.settings().host = Some(Host::of_client(name.unwrap_or_default()));
        }
    }

    /// Whatever goes wrong inside a tool is a result with `isError`, which the model gets to read.
    fn call(
        &mut self,
        mut params: Value,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Value>, Fault> {
        let Some(name) = params.text("name") else {
            let message =
                format!("params.name is {}, and must name a tool.", shown(params.field("name")));
            return Err(Fault::new(INVALID_PARAMS, message));
        };
        let tool = self
            .settings()
            .tool(name)
            .map_err(|error| Fault::new(INVALID_PARAMS, error.message()))?;
        let meta = params.field("_meta");
        let has_roots =
            meta.field(CAPABILITIES).map_or(self.has_roots, |it| it.object("roots").is_some());
        let roots = if !has_roots || !self.workplace.may_move() {
            Some(Vec::new())
        } else if !is_stateless(&params)? {
            self.roots.ask()
        } else if params.field("requestState").or(params.field("inputResponses")).is_some() {
            roots::listed(params.field("inputResponses").field("roots"))
        } else {
            // The client repeats the call with its answer. The state marks a repeat that has none.
            let requests = json!({"roots": {"method": "roots/list"}});
            return Ok(Some(
                json!({"resultType": "input_required", "inputRequests": requests, "requestState": "roots"}),
            ));
        };
        let arguments = params.get_mut("arguments").map(Value::take).unwrap_or_default();
        let consent = |call: &Call| {
            if is_cancelled() {
                refuse!(Contention, "The call was cancelled.");
            }
            if roots.is_none() && call.writes() {
                refuse!(
                    Configuration,
                    "Nothing was written: the host has not listed its roots, so the server can't tell which worktree is meant. Call again, or start the server with --bundle."
                );
            }
            Ok(())
        };
        let refusal = |message: &str| Err(json!({"message": message}).to_string());
        let outcome = self.workplace.enter(roots.as_deref()).map(|client| {
            let reply = AssertUnwindSafe(|| client.reply(tool.name, arguments, &consent));
            catch_unwind(reply).unwrap_or_else(|_| {
                let advice = "Read the map before you repeat a write, and please report this.";
                refusal(&format!("{} failed through a fault in arkaik-mcp. {advice}", tool.name))
            })
        });
        let outcome = outcome.unwrap_or_else(|error| refusal(error.message()));
        // A write that was stored before its cancellation came is still acknowledged.
        Ok(match outcome {
            Ok(text) => Some(json!({"content": [{"type": "text", "text": text}]})),
            Err(_) if is_cancelled() => None,
            Err(text) => {
                Some(json!({"content": [{"type": "text", "text": text}], "isError": true}))
            }
        })
    }
}

/// It needs no session, so it can be answered while a call is being served.
pub(super) fn ping(params: &Value) -> Result<String, Fault> {
    let mut result = json!({});
    if is_stateless(params)? {
        mark_stateless(&mut result);
    }
    Ok(result.to_string())
}

fn mark_stateless(result: &mut Value) {
    if result["resultType"].is_null() {
        result["resultType"] = "complete".into();
    }
    result["_meta"] = json!({SERVER_INFO: server_info()});
}

fn server_info() -> Value {
    json!({"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")})
}

fn versions() -> Vec<&'static str> {
    [STATELESS].into_iter().chain(HANDSHAKE).collect()
}

/// Whether a request names the stateless version. One that names none is served the handshake way.
fn is_stateless(params: &Value) -> Result<bool, Fault> {
    let meta = params.field("_meta");
    let missing = |key| Err(Fault::new(INVALID_PARAMS, format!("params._meta needs `{key}`.")));
    match meta.text(VERSION) {
        None if meta.field(VERSION).or(meta.field(CAPABILITIES)).is_none() => Ok(false),
        None => missing(VERSION),
        Some(STATELESS) if meta.object(CAPABILITIES).is_none() => missing(CAPABILITIES),
        Some(STATELESS) => Ok(true),
        Some(version) if HANDSHAKE.contains(&version) => Ok(false),
        Some(version) => Err(Fault {
            code: UNSUPPORTED_VERSION,
            message: format!("The protocol version {} is not supported.", quoted(version)),
            data: Some(json!({"supported": versions(), "requested": version})),
        }),
    }
}
