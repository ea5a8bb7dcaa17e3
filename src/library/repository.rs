//! A map in a repository, for other programs.

use std::path::Path;

use serde_json::Value;

use super::Plan;
use crate::error::{Result, refuse};
use crate::model::ProductMap;
use crate::store::{Parts, discovery};
use crate::tools::{Client, Settings};
use crate::validate::require_shape;

/// A bundle with its journal and quality files. Every method reads them afresh, under the lock that
/// the servers on the same map use.
pub struct Repository {
    /// The error is a fault in `$ARKAIK_QUALITY_ROOT`, which every method then reports.
    client: Result<Client>,
}

impl Repository {
    /// Takes the bundle's path, usually `docs/arkaik/bundle.json`. Nothing is read yet. The quality
    /// files are where the server finds them, so `$ARKAIK_QUALITY_ROOT` counts here too.
    pub fn open(bundle: impl AsRef<Path>) -> Self {
        let store = discovery::repo_at(bundle.as_ref());
        Self { client: store.map(|store| Client::new(Box::new(store), Settings::default())) }
    }

    fn client(&mut self) -> Result<&mut Client> {
        self.client.as_mut().map_err(|fault| fault.clone())
    }

    /// The map as it is now.
    pub fn load(&mut self) -> Result<ProductMap> {
        Ok(self.client()?.store.load(Parts::VERDICT)?.map)
    }

    /// Starts a write. `actor` is the name that its events will carry.
    pub fn plan(&mut self, actor: &str) -> Result<Plan> {
        if actor.trim().is_empty() {
            refuse!(
                InvalidArguments,
                "The actor is blank. Name the program that makes the change."
            );
        }
        // A quality file that can't be read matters only to a change that needs it.
        let state = self.client()?.store.load(Parts { findings: true, ..Parts::VERDICT })?;
        require_shape(state.map.graph())?;
        Ok(Plan::new(state, actor))
    }

    /// Gates the plan and writes it, all or nothing, and gives the events as they were stored.
    ///
    /// What others wrote since the plan began is kept. If that changes the result of one of the
    /// plan's changes, the plan is refused.
    pub fn save(&mut self, plan: Plan) -> Result<Vec<Value>> {
        let receipt =
            self.client()?.store.transact(plan.parts, &plan.actor, &mut |draft, quality| {
                plan.replay(draft, quality)
            })?;
        Ok(receipt.events.iter().map(|event| event.to_value()).collect())
    }

    /// Runs any tool as the server does, but with no limit on the result's size.
    /// A write's events carry the server's actor, `arkaik-mcp`.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<Value> {
        self.client()?.call(tool, arguments, &|_| Ok(()), |page| page.to_value())
    }
}
