//! Changes that another program gathers before it saves them.

use jiff::Timestamp;
use serde_json::Value;

use crate::error::{Result, refuse};
use crate::model::ProductMap;
use crate::mutation::Draft;
use crate::quality::Quality;
use crate::store::{Backend, Parts, State};
use crate::tools::Settings;

/// Changes to a map and its quality audits, made in memory. [`Repository::save`] writes all of them
/// or none.
///
/// The quality operations are planned like any other change:
///
/// ```no_run
/// # use serde_json::json;
/// let mut repository = arkaik_mcp::Repository::open("docs/arkaik/bundle.json");
/// let mut plan = repository.plan("nightly-audit")?;
/// let score = json!({"criterion_id": "SEC-04", "surface": "web", "level": 3, "evidence": "ci.yml"});
/// plan.apply("kritik_score", score)?;
/// let matrix = plan.apply("kritik_matrix", json!({"record": true}))?;
/// repository.save(plan)?;
/// println!("{}", matrix["overall"]);
/// # Ok::<(), arkaik_mcp::Error>(())
/// ```
///
/// [`Repository::save`]: crate::Repository::save
#[must_use = "a plan writes nothing until it is saved"]
pub struct Plan {
    pub(super) actor: String,
    /// What the planned changes read besides the graph.
    pub(super) parts: Parts,
    draft: Draft,
    quality: Quality,
    changes: Vec<Planned>,
}

struct Planned {
    tool: String,
    arguments: Value,
    result: Value,
}

impl Plan {
    pub(super) fn new(state: State, actor: &str) -> Self {
        Self {
            actor: actor.to_owned(),
            parts: Parts::default(),
            draft: Draft::new(state.map, actor, Timestamp::now()),
            quality: state.quality,
            changes: Vec::new(),
        }
    }

    /// Adds what a tool that writes would do, and gives that tool's result without its events.
    /// A later change sees the earlier ones. A refused change, or a `dry_run`, leaves the plan as
    /// it was.
    pub fn apply(&mut self, tool: &str, arguments: Value) -> Result<Value> {
        let settings = Settings::default();
        let call = settings.admit(Backend::Repo, tool, arguments.clone())?;
        if call.tool.parts.quality
            && let Some(fault) = &self.quality.fault
        {
            return Err(fault.clone());
        }
        let (mut draft, mut quality) = (self.draft.clone(), self.quality.clone());
        let result = call.apply(&mut draft, &mut quality)?;
        if !draft.is_dry_run() {
            (self.draft, self.quality) = (draft, quality);
            self.parts.quality |= call.tool.parts.quality;
            self.parts.findings |= call.tool.parts.findings;
            self.changes.push(Planned { tool: tool.to_owned(), arguments, result: result.clone() });
        }
        Ok(result)
    }

    /// The map as saving would leave it, valid or not, with the derived events in its journal.
    pub fn preview(&self) -> ProductMap {
        self.draft.clone().finish().outcome().0
    }

    /// Makes the same changes to the map as it is now, so that other writers' work is kept. The
    /// caller has acted on each result, so each must come out the same.
    pub(super) fn replay(&self, draft: &mut Draft, quality: &mut Quality) -> Result<()> {
        let settings = Settings::default();
        draft.backdate(self.draft.now());
        for Planned { tool, arguments, result } in &self.changes {
            let call = settings.admit(Backend::Repo, tool, arguments.clone())?;
            if call.apply(draft, quality)? != *result {
                refuse!(
                    Contention,
                    "Nothing was written: what {tool} touches changed after it was planned. Plan again."
                );
            }
        }
        Ok(())
    }
}
