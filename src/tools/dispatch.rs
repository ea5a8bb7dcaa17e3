//! Takes a call of an offered tool, by its name, to a reply in JSON.

use std::hash::Hasher;

use serde_json::{Value, json};

use super::paging::{Answer, Page, Window};
use super::{Call, Client, Receipt, bookmarks, cap};
use crate::error::{Result, refuse};
use crate::model::Json;
use crate::mutation::receipt::add_note;

/// What a capped result's own fields leave free, for the marks of paging and for some items.
const ROOM_FOR_ITEMS: usize = 2_000;

/// Drawing a map makes thousands of events, which its counts tell better.
const SAMPLE_EVENTS: usize = 3;

/// A caller's last word on an admitted call. It is asked before any waiting, and again after it.
type Consent<'a> = &'a dyn Fn(&Call) -> Result<()>;

impl Client {
    /// A tool's result or its refusal, as compact JSON within the host's cap.
    pub fn reply(
        &mut self,
        name: &str,
        arguments: Value,
        consent: Consent,
    ) -> Result<String, String> {
        let most = self.settings.cap().unwrap_or(usize::MAX);
        let fitted = |mut result: Value| {
            cap::fit(&mut result, most);
            result.to_string()
        };
        let outcome = self.call(name, arguments, consent, |page| match page.to_text() {
            text if text.len() <= most => text,
            _ => fitted(page.to_value()),
        });
        outcome.map_err(|error| fitted(json!(error)))
    }

    /// A read's page borrows from the loaded map, so it is handed to `finish` and not returned.
    pub(crate) fn call<T>(
        &mut self,
        name: &str,
        arguments: Value,
        consent: Consent,
        finish: impl FnOnce(Page) -> T,
    ) -> Result<T> {
        let call = self.settings.admit(self.store.backend(), name, arguments)?;
        consent(&call)?;
        let (tool, cap) = (call.tool, self.settings.cap());
        let window = Window {
            offset: call.arguments.number("offset").map_or(0, |offset| offset as usize),
            limit: call.limit(),
            max_bytes: self.settings.page_bytes(),
        };
        let (Some(handler), false) = (tool.read, call.writes()) else {
            let (mut result, receipt) = call.transact(&mut *self.store, |draft, quality| {
                let result = call.apply(draft, quality)?;
                consent(&call).map(|()| result)
            })?;
            receipt.add_to(&mut result);
            let mut answer = Answer::split(result, tool.pages);
            cap::shorten_warnings(&mut answer.rest, window.max_bytes);
            if tool.draws_map {
                answer.rest["event_count"] = receipt.events.len().into();
                answer.rest["events"] =
                    json!(receipt.events[..receipt.events.len().min(SAMPLE_EVENTS)]);
            }
            if let Some(most) = cap {
                cap::shorten_receipt(&mut answer.rest, most);
            }
            return Ok(finish(answer.page(window)));
        };
        let state = call.load(&mut *self.store)?;
        consent(&call)?;
        let arguments = call.arguments_in(state.map.graph());
        let mut answer = handler(&state, &self.store.codebase(), arguments)?;
        if tool.write.is_some() {
            // A tool that writes on request has the same keys when it wasn't asked to.
            Receipt::default().add_to(&mut answer.rest);
        }
        let uncuttable = tool.too_large.iter().find(|(key, _)| answer.rest.get(key).is_some());
        if let (Some(most), None) = (cap, uncuttable) {
            let room = most.saturating_sub(ROOM_FOR_ITEMS).max(most / 2);
            cap::fit(&mut answer.rest, room);
        }

        let mut digest = answer.digest(window.offset);
        if self.bookmarks.digest(&call, window.offset).is_some_and(|it| it != digest.finish()) {
            add_note(&mut answer.rest, bookmarks::CHANGED);
        }
        let page = answer.page(window);
        let (size, limit) = (page.size, window.max_bytes);
        if let Some((_, advice)) = uncuttable
            && size > limit
        {
            refuse!(
                TooLarge,
                "The result would be {size} bytes, past the limit of {limit}. {advice}"
            );
        }
        if let Some(next) = page.next_offset() {
            page.add_to(&mut digest);
            self.bookmarks.add(&call, next, digest.finish());
        }
        Ok(finish(page))
    }
}
