//! Elements that a file's variables hold, as a table of tabs does. They are rendered by whoever reads them.

use std::rc::Rc;

use foldhash::HashMap;

use super::calls::MOST_NESTED_CALLBACKS;
use super::machine::Machine;
use super::value::{FrameId, Site, Value, ValueId};
use crate::code::program::Expr;

#[derive(Default)]
pub(super) struct TopElements {
    /// Where each is written.
    sites: HashMap<ValueId, Site>,
    /// By a file's frame, whether it has any.
    files: HashMap<FrameId, bool>,
    /// By value, the frames of the elements in it.
    held: HashMap<ValueId, Rc<[FrameId]>>,
}

impl Machine<'_> {
    pub fn note_element(&mut self, site: Site, element: ValueId) {
        if self.frame(site.frame).outer.is_none() {
            self.top_elements.sites.insert(element, site);
        }
    }

    /// A function reads a variable that has this value.
    pub fn render_held(&mut self, site: Site, value: ValueId) {
        let may_hold = matches!(
            self.values.get(value),
            Value::List(_) | Value::Record(_) | Value::Element(..)
        );
        if !may_hold || self.frame(site.frame).outer.is_none() {
            return;
        }
        if !self.top_elements.held.contains_key(&value) {
            self.top_elements.held.insert(value, Rc::default());
            let frames = self.held_frames(value, 0);
            self.top_elements.held.insert(value, frames.into());
        }
        self.top_elements.held[&value].clone().iter().for_each(|it| self.link(site, *it));
    }

    fn held_frames(&mut self, value: ValueId, level: usize) -> Vec<FrameId> {
        let mut frames = Vec::new();
        let inner = match self.values.get(value) {
            _ if level > MOST_NESTED_CALLBACKS => return frames,
            Value::List(parts) => parts.to_vec(),
            Value::Element(_, properties) => {
                let Some(site) = self.top_elements.sites.get(&value) else { return frames };
                let uses = self.states[site.frame.0 as usize].uses.iter();
                frames.extend(uses.filter(|(_, expr)| *expr == site.expr).map(|(it, _)| *it));
                vec![properties]
            }
            Value::Record(written) if self.has_top_elements(written.frame) => {
                let entries = self.entries(value, None);
                // A route's element is another screen.
                if entries.iter().any(|(key, _)| matches!(&**key, "path" | "element")) {
                    return frames;
                }
                entries.into_iter().map(|(_, it)| it).collect()
            }
            _ => return frames,
        };
        for part in inner {
            frames.extend(self.deeper(Vec::new(), |it| it.held_frames(part, level + 1)));
        }
        frames
    }

    fn has_top_elements(&mut self, frame: FrameId) -> bool {
        if self.frame(frame).outer.is_some() {
            return false;
        }
        let (program, steps) = (self.program(frame), &self.scope(frame).steps);
        let has_any = || steps.iter().any(|it| matches!(program.expr(*it), Expr::Element(..)));
        *self.top_elements.files.entry(frame).or_insert_with(has_any)
    }
}
