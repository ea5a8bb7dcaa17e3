//! The one way in. The server, the command line, a batch and the library all get a [`Call`] here,
//! and nothing else can run a handler.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use super::handlers::Changes;
use super::hosts::Host;
use super::{TOOLS, Tool, arguments, cap};
use crate::code::Workspace;
use crate::error::{Error, Result, refuse};
use crate::model::event::ACTOR;
use crate::model::words::Toolset;
use crate::model::{Event, Graph, Json, Word};
use crate::mutation::{Draft, Receipt};
use crate::quality::Quality;
use crate::render::markdown::counted;
use crate::store::{Backend, Codebase, NOT_STORED, State, Store};
use crate::validate::require_shape;

/// As many changes as `apply_changes` takes, and the hosted service.
pub(super) const MOST_CHANGES: usize = 500;
const MOST_ROUNDS: usize = 200;
const USUAL_RESULT_BYTES: usize = 48_000;

/// What the command line has chosen for a whole process, and which host it turned out to serve.
#[derive(Clone)]
pub struct Settings {
    /// 0 turns the limit off, and `None` leaves it to the host.
    pub max_result_bytes: Option<usize>,
    pub host: Option<&'static Host>,
    /// Who the events of a write are by.
    pub actor: String,
    pub read_only: bool,
    pub toolsets: Vec<Toolset>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_result_bytes: Some(0),
            host: None,
            actor: ACTOR.to_owned(),
            read_only: false,
            toolsets: Toolset::ALL.to_vec(),
        }
    }
}

impl Settings {
    /// Each offered tool's entry in `tools/list`. It is the same on every backend.
    pub fn catalog(&self) -> impl Iterator<Item = &'static str> {
        let offered = TOOLS.iter().filter(|tool| self.offers(tool));
        offered.filter_map(
            |tool| if self.read_only { tool.read_only_listing } else { Some(tool.listing) },
        )
    }

    /// The size past which a result is paged.
    pub(super) fn page_bytes(&self) -> usize {
        let of_host = self.host.map(|host| host.max_result_bytes);
        let limit = self.max_result_bytes.or(of_host).unwrap_or(USUAL_RESULT_BYTES);
        if limit == 0 { usize::MAX } else { limit }
    }

    /// The size that no result may pass, because the host would damage it. Every MCP client is a host.
    pub(super) fn cap(&self) -> Option<usize> {
        self.host.map(|_| self.page_bytes())
    }

    fn offers(&self, tool: &Tool) -> bool {
        tool.toolset.is_some_and(|toolset| self.toolsets.contains(&toolset))
    }

    /// A tool that exists and is offered.
    pub fn tool(&self, name: &str) -> Result<&'static Tool> {
        let tool = TOOLS.iter().copied().find(|tool| tool.name == name);
        let tool =
            tool.ok_or_else(|| Error::unknown("tool", name, TOOLS.iter().map(|it| it.name)))?;
        if let Some(toolset) = tool.toolset
            && !self.offers(tool)
        {
            refuse!(
                Unsupported,
                "{name} is in the toolset {toolset}, which --toolsets leaves out."
            );
        }
        self.require_allowed(tool)?;
        Ok(tool)
    }

    fn require_allowed(&self, tool: &Tool) -> Result<()> {
        if self.read_only && tool.read.is_none() {
            refuse!(Unsupported, "{} writes, which --read-only and --at forbid.", tool.name);
        }
        Ok(())
    }

    /// Admits a call of an offered tool, by its name.
    pub(crate) fn admit(&self, backend: Backend, name: &str, arguments: Value) -> Result<Call<'_>> {
        self.admit_entry(backend, self.tool(name)?, arguments)
    }

    /// Refuses what the manifest or the tool's schema doesn't allow on this backend, after
    /// correcting the slips that have only one reading.
    pub(super) fn admit_entry(
        &self,
        backend: Backend,
        tool: &'static Tool,
        arguments: Value,
    ) -> Result<Call<'_>> {
        self.require_allowed(tool)?;
        let require_backend = |refusal: Option<&str>| match refusal {
            Some(message) if backend == Backend::Hosted => refuse!(Unsupported, "{message}"),
            _ => Ok(()),
        };
        require_backend(tool.hosted_refusal)?;
        let mut arguments = arguments::corrected(tool, arguments);
        for field in tool.fields {
            if arguments.field(field.name).is_none_or(|value| value == false) {
                continue;
            }
            require_backend(field.hosted_refusal)?;
            if field.writes && self.read_only {
                let name = field.name;
                refuse!(
                    Unsupported,
                    "`{name}` writes, and this server was started with --read-only or --at. Leave it out."
                );
            }
        }
        arguments::validate(tool, &arguments)?;
        if tool.write.is_some() {
            cap::require_no_placeholder(&arguments)?;
        }
        // The first page did the writing. Asking for the next one must not repeat it.
        if arguments.number("offset").is_some_and(|offset| offset > 0.0) {
            for switch in tool.fields.iter().filter(|field| field.writes) {
                arguments[switch.name] = false.into();
            }
        }
        Ok(Call { codebase: OnceCell::new(), tool, arguments, settings: self, backend })
    }
}

/// A tool with arguments that have been admitted.
pub struct Call<'a> {
    pub(crate) tool: &'static Tool,
    pub(super) arguments: Value,
    settings: &'a Settings,
    backend: Backend,
    /// Set once a write that reads the code has its store.
    codebase: OnceCell<Codebase>,
}

impl Call<'_> {
    /// The most items that the caller wants.
    pub(super) fn limit(&self) -> usize {
        self.arguments.number("limit").map_or(usize::MAX, |limit| limit as usize)
    }

    /// Whether it has to go through a write. A tool that writes on request may only be reading.
    pub fn writes(&self) -> bool {
        let is_on = |name| self.arguments.field(name).is_some_and(|value| value == true);
        self.tool.read.is_none() || self.tool.fields.iter().any(|it| it.writes && is_on(it.name))
    }

    /// The state that a read's handler gets.
    pub(super) fn load(&self, store: &mut dyn Store) -> Result<State> {
        let state = store.load(self.tool.parts)?;
        // A tool that gives a verdict is how one learns what is wrong with the shape.
        if !self.tool.parts.verdict {
            require_shape(state.map.graph())?;
        }
        Ok(state)
    }

    /// Takes `edit` through the store's write path, and gives what its last run returned.
    pub(super) fn transact<T>(
        &self,
        store: &mut dyn Store,
        edit: impl Fn(&mut Draft, &mut Quality) -> Result<T>,
    ) -> Result<(T, Receipt)> {
        if self.tool.draws_map {
            // The code is read before the lock is taken, so that no other writer waits for that.
            self.codebase.get_or_init(|| store.codebase()).reading()?;
        }
        let most_changes =
            if store.backend() == Backend::Hosted { Some(MOST_CHANGES) } else { None };
        let (mut first, mut events) = (None, Vec::new());
        for stored in 0..MOST_ROUNDS {
            let mut round = None;
            let outcome =
                store.transact(self.tool.parts, &self.settings.actor, &mut |draft, quality| {
                    draft.most_changes = most_changes;
                    round = Some((edit(draft, quality)?, draft.has_more));
                    Ok(())
                });
            let mut receipt = outcome.map_err(|error| self.partway(error, stored, &events))?;
            let Some((result, has_more)) = round else {
                refuse!(Internal, "The store took a write without running {}.", self.tool.name);
            };
            // The first round's result tells of all the work.
            let result = first.take().unwrap_or(result);
            events.append(&mut receipt.events);
            if !has_more {
                return Ok((result, Receipt { events, ..receipt }));
            }
            first = Some(result);
        }
        refuse!(
            TooLarge,
            "{} stopped after {MOST_ROUNDS} writes, which are stored. Call it again.",
            self.tool.name
        )
    }

    /// The failure of a call that had to be split, with what its earlier writes stored.
    fn partway(&self, error: Error, writes: usize, events: &[Event]) -> Error {
        if writes == 0 {
            return error;
        }
        let counts: BTreeMap<&str, usize> =
            events.iter().map(Event::kind).counts().into_iter().collect();
        // The service records no event for a change to the project.
        let stored = match counts.iter().map(|(kind, count)| format!("{count} {kind}")).join(", ") {
            events if events.is_empty() => "the project's stacks".to_owned(),
            events => format!("these events: {events}"),
        };
        let message = format!(
            "{} stopped partway. It has stored {}, with {stored}. Running it again finishes the job. The next write failed: {}",
            self.tool.name,
            counted(writes, "write"),
            error.message().replace(NOT_STORED, "That one was not stored."),
        );
        error.with_message(message).with("stored", counts)
    }

    /// The arguments, with the ids of nodes as this graph stores them.
    pub(super) fn arguments_in(&self, graph: &Graph) -> Value {
        arguments::with_stored_ids(self.tool, self.arguments.clone(), |id| graph.meant_id(id))
    }

    /// The same for a draft.
    pub(super) fn arguments_on(&self, draft: &Draft) -> Value {
        arguments::with_stored_ids(self.tool, self.arguments.clone(), |id| draft.meant_id(id))
    }

    /// Runs the tool as one step of a write, and gives its own result.
    pub(crate) fn apply(&self, draft: &mut Draft, quality: &mut Quality) -> Result<Value> {
        match self.tool.write {
            Some(handler) => handler(draft, quality, self, self.arguments_on(draft)),
            None => refuse!(
                Unsupported,
                "{} only reads, so it can't be part of a write.",
                self.tool.name
            ),
        }
    }
}

/// The changes of a batch are admitted on the same terms as the batch itself.
impl Changes for Call<'_> {
    fn workspace(&self) -> Result<&dyn Workspace> {
        let Some(codebase) = self.codebase.get() else {
            refuse!(
                Unsupported,
                "{} reads the code, so it can't be planned. Run it as a tool or a command.",
                self.tool.name
            );
        };
        Ok(codebase)
    }

    fn apply(
        &self,
        draft: &mut Draft,
        quality: &mut Quality,
        tool: &str,
        arguments: Value,
    ) -> Result<Value> {
        self.settings.admit(self.backend, tool, arguments)?.apply(draft, quality)
    }
}
