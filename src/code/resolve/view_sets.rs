//! A Python view that serves several actions tells them apart by `self.action` and `self.detail`.

use super::machine::Machine;
use super::routes::Entry;
use super::value::FrameId;
use crate::code::program::{Branch, Expr, Language};

/// Parts of the names of the methods that all of a view's actions share. Other classes may have an
/// `action` too.
const SHARED: [&str; 3] = ["queryset", "get_object", "get_serializer"];

impl Machine<'_> {
    /// Whether a branch runs for an entry, if it asks for the action.
    pub fn holds_for_action(&self, entry: &Entry, frame: FrameId, branch: &Branch) -> Option<bool> {
        let program = self.program(frame);
        if program.language != Language::Python
            || !SHARED.iter().any(|it| program.word(self.scope(frame).name).contains(it))
        {
            return None;
        }
        let own = entry.frames.iter().find_map(|it| self.extra_action(*it));
        let mut segments = entry.path.rsplit('/').skip(usize::from(own.is_some()));
        let is_detail = segments.next()?.starts_with('{');
        let action = match (own, entry.method.as_str(), is_detail) {
            (Some(own), ..) => own,
            (_, "GET", false) => "list",
            (_, "GET", true) => "retrieve",
            (_, "POST", _) => "create",
            (_, "PUT", _) => "update",
            (_, "PATCH", _) => "partial_update",
            (_, "DELETE", _) => "destroy",
            _ => return None,
        };
        let is_listed = match program.last_word(branch.subject)? {
            "action" => branch.cases.iter().any(|it| program.word(*it) == action),
            "detail" => is_detail,
            _ => return None,
        };
        Some(is_listed != branch.is_negated)
    }

    /// The name of a method that has the decorator `action`.
    fn extra_action(&self, frame: FrameId) -> Option<&str> {
        let (program, scope) = (self.program(frame), self.scope(frame));
        let is_action = scope.annotations.iter().any(|it| match program.expr(*it) {
            Expr::Call(callee, _) => program.last_word(*callee) == Some("action"),
            _ => false,
        });
        if is_action { Some(program.word(scope.name)) } else { None }
    }
}
