//! A handler that picks another from a record, whose keys are such as `GET` or `POST /[id]/light`.

use super::machine::Machine;
use super::value::{FrameId, Site, Value, ValueId};
use crate::code::paths::is_method;
use crate::code::program::{Expr, ExprId, Program};

/// The record in `record[key]`, with any type or default around that.
fn looked_into(program: &Program, mut expr: ExprId) -> Option<ExprId> {
    loop {
        match *program.expr(expr) {
            Expr::Index(record, _) => return Some(record),
            Expr::Typed(inner, _) | Expr::Or(inner, _) | Expr::Call(inner, _) => expr = inner,
            _ => return None,
        }
    }
}

/// The start of a path whose last segment takes all the rest, as `/lamps/[...rest]` does.
fn before_rest(path: &str) -> Option<&str> {
    path.rsplit_once('/').filter(|(_, last)| last.contains("...")).map(|(start, _)| start)
}

impl Machine<'_> {
    /// The `method`, `path` and `code` of each row that a handler at a path can pick.
    pub fn dispatched(&mut self, site: Site, handler: ValueId, path: ValueId) -> ValueId {
        let Some(path) = self.whole_texts(site, path).pop() else { return ValueId::ABSENT };
        let mut rows = self.rows_of_handler(site, handler);
        let start = before_rest(&path);
        if start.is_none() {
            // Several files may share a record, of which each serves the rows that end like it.
            rows.retain(|(_, ending, _)| path.ends_with(ending));
            let longest = rows.iter().map(|(_, ending, _)| ending.len()).max();
            rows.retain(|(_, ending, _)| Some(ending.len()) == longest);
        }
        let has_paths = rows.iter().any(|(_, ending, _)| !ending.is_empty());
        let mut routes = Vec::new();
        for (method, ending, code) in rows {
            let whole = match start {
                Some(start) if has_paths => format!("{start}{ending}"),
                _ => path.to_string(),
            };
            let (method, whole) = (self.values.text(&method), self.values.text(&whole));
            let fields = [("method".into(), method), ("path".into(), whole), ("code".into(), code)];
            routes.push(self.values.add(Value::Fields(fields.into())));
        }
        self.values.some(routes)
    }

    /// The handler may leave the choice to a function that it calls.
    fn rows_of_handler(&mut self, site: Site, handler: ValueId) -> Vec<(String, String, ValueId)> {
        let mut frames = Vec::new();
        for leaf in self.leaves(site, handler) {
            let leaf = match self.values.get(leaf) {
                Value::Foreign(wrapper) => wrapper.held,
                _ => leaf,
            };
            let Value::Function(closure) = self.values.get(leaf) else { continue };
            let frame = self.frame_of(closure);
            self.run(frame);
            frames.push(frame);
            frames.extend(self.states[frame.0 as usize].uses.iter().map(|(it, _)| *it));
        }
        frames.into_iter().find_map(|it| self.rows_in(it)).unwrap_or_default()
    }

    fn rows_in(&mut self, frame: FrameId) -> Option<Vec<(String, String, ValueId)>> {
        let (program, scope) = (self.program(frame), self.scope(frame));
        let exprs = scope.bindings.iter().map(|it| it.value).chain(scope.steps.iter().copied());
        exprs.filter_map(|it| looked_into(program, it)).find_map(|expr| {
            let (record, mut rows) = (self.value(Site { frame, expr }), Vec::new());
            for (key, code) in self.all_entries(record) {
                let (method, ending) = key.split_once(' ').unwrap_or((&key, ""));
                let is_code =
                    matches!(self.values.get(code), Value::Function(_) | Value::Foreign(_));
                // A record of actions may have a `get` and a `delete` too.
                if !is_code || !is_method(method) || method.contains(char::is_lowercase) {
                    return None;
                }
                rows.push((method.to_owned(), ending.trim_end_matches('/').to_owned(), code));
            }
            if rows.is_empty() { None } else { Some(rows) }
        })
    }
}
