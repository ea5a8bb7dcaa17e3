//! Takes an admitted call through a store to its reply.

use std::hash::Hasher;

use serde_json::{Value, json};

use super::bookmarks::{self, Bookmarks, Question};
use super::paging::{Answer, Page, Window};
use super::{Call, Settings, Tool, cap};
use crate::error::{Result, refuse};
use crate::model::{Json, Object};
use crate::mutation::Receipt;
use crate::store::Store;

/// What a capped result's own fields leave free, for the marks of paging and for some items.
const ROOM_FOR_ITEMS: usize = 2_000;

/// The tools, over one store.
pub(crate) struct Toolbox<'a> {
    pub store: &'a mut dyn Store,
    pub settings: &'a Settings,
}

/// What a server knows about the one who calls.
pub(crate) struct Caller<'a> {
    pub bookmarks: &'a mut Bookmarks,
    /// Fails once the caller has withdrawn the call. It is asked when the waiting is over.
    pub require_wanted: &'a dyn Fn() -> Result<()>,
}

impl Toolbox<'_> {
    /// A tool's result or its refusal, as compact JSON within the host's cap.
    pub fn reply(
        &mut self,
        name: &str,
        arguments: Value,
        caller: Caller,
    ) -> Result<String, String> {
        let outcome = self.call(name, arguments, caller, |page| Ok(page.to_text()));
        let capped = |text: String| {
            let Some(most) = self.settings.cap().filter(|most| text.len() > *most) else {
                return text;
            };
            let Ok(mut result) = text.parse() else { return text };
            cap::fit(&mut result, most);
            result.to_string()
        };
        outcome.map(capped).map_err(|error| capped(json!(error).to_string()))
    }

    /// The same for a call that stands alone.
    pub fn text(&mut self, name: &str, arguments: Value) -> Result<String, String> {
        self.reply(
            name,
            arguments,
            Caller { bookmarks: &mut Bookmarks::default(), require_wanted: &|| Ok(()) },
        )
    }

    /// A tool's result as a value.
    pub fn value(&mut self, name: &str, arguments: Value) -> Result<Value> {
        let caller = Caller { bookmarks: &mut Bookmarks::default(), require_wanted: &|| Ok(()) };
        self.call(name, arguments, caller, |page| page.to_value())
    }

    /// A read's page borrows from the loaded map, so it is handed to `finish` and not returned.
    fn call<T>(
        &mut self,
        name: &str,
        arguments: Value,
        caller: Caller,
        finish: fn(Page) -> Result<T>,
    ) -> Result<T> {
        let call = self.settings.admit(self.store.backend(), name, arguments)?;
        let (tool, window) = (call.tool, self.window(&call));
        let Some(handler) = tool.read.filter(|_| !call.writes()) else {
            let mut answer = Answer::split(self.write(&call, &caller)?, tool.pages);
            shorten_warnings(&mut answer.rest, window.max_bytes);
            if let Some(most) = self.settings.cap() {
                cap::on_fields(&mut answer.rest, |result| cap::shorten_receipt(result, most));
            }
            return finish(answer.page(window)?);
        };
        let state = call.load(self.store)?;
        (caller.require_wanted)()?;
        let question = Question::new(tool.name, &call.arguments);
        let arguments = call.arguments_in(state.map.graph());
        let mut answer = handler(&state, &self.store.codebase(), arguments)?;
        if tool.write.is_some() {
            // A tool that writes on request has the same keys when it wasn't asked to.
            Receipt::default().add_to(&mut answer.rest);
        }
        if let Some(most) = self.settings.cap().filter(|_| uncuttable(tool, &answer).is_none()) {
            let room = most.saturating_sub(ROOM_FOR_ITEMS).max(most / 2);
            cap::on_fields(&mut answer.rest, |result| cap::fit(result, room));
        }

        let mut digest = answer.digest(window.offset)?;
        if caller.bookmarks.digest(&question, window.offset).is_some_and(|it| it != digest.finish())
        {
            let own = answer.rest.text("note").map(|own| format!("{own} ")).unwrap_or_default();
            answer.rest.insert("note".to_owned(), (own + bookmarks::CHANGED).into());
        }
        let page = answer.page(window)?;
        if let Some(advice) = uncuttable(tool, &answer).filter(|_| page.size > window.max_bytes) {
            let (size, limit) = (page.size, window.max_bytes);
            refuse!(
                TooLarge,
                "The result would be {size} bytes, past the limit of {limit}. {advice}"
            );
        }
        if let Some(next) = page.next_offset() {
            page.add_to(&mut digest);
            caller.bookmarks.add(question, next, digest.finish());
        }
        finish(page)
    }

    fn write(&mut self, call: &Call, caller: &Caller) -> Result<Object> {
        let (mut result, receipt) = call.transact(self.store, |draft, quality| {
            let result = call.apply(draft, quality)?;
            (caller.require_wanted)().map(|()| result)
        })?;
        receipt.add_to(&mut result);
        Ok(result)
    }

    fn window(&self, call: &Call) -> Window {
        Window {
            offset: call.arguments.number("offset").map_or(0, |offset| offset as usize),
            limit: call.limit(),
            max_bytes: self.settings.page_bytes(),
        }
    }
}

/// If the answer has a field that is useless when cut, the advice for when it is too large.
fn uncuttable(tool: &Tool, answer: &Answer) -> Option<&'static str> {
    tool.too_large.iter().find(|(key, _)| answer.rest.contains_key(*key)).map(|(_, advice)| *advice)
}

/// A write can't be asked for its next page, so its warnings give way.
fn shorten_warnings(result: &mut Object, max_bytes: usize) {
    let mut size = serde_json::to_string(result).map_or(0, |text| text.len());
    let Some(Value::Array(warnings)) = result.get_mut("warnings") else { return };
    while size > max_bytes
        && let Some(dropped) = warnings.pop()
    {
        size -= cap::size(&dropped);
    }
}
