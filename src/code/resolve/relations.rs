//! Reading a row's relation loads it, as `lamp.bulbs` and `lamp.getBulbs()` do.

use heck::ToLowerCamelCase;

use super::effects::TABLE;
use super::machine::Machine;
use super::models::ROWS;
use super::value::{Site, Value, ValueId};
use crate::code::program::{Expr, Language};

/// The mark of a model whose methods are no queries. It holds the table's name.
const ENTITY: &str = "entity";

impl Machine<'_> {
    /// `site` is the row's expression. Which members are relations is known once all files have run.
    pub fn note_relation_read(&mut self, site: Site, row: ValueId, member: &str) {
        let language = self.program(site.frame).language;
        let (key, name) = match language {
            Language::Python => (TABLE, member.to_owned()),
            _ if !language.is_jvm() || self.reads_only_key(site) => return,
            _ => (ENTITY, member.strip_prefix("get").unwrap_or(member).to_lower_camel_case()),
        };
        for row in self.values.alternatives(row) {
            let model = match self.values.get(row) {
                Value::Instance(..) => Some(row),
                Value::Foreign(query) => self.values.field(query.marks, ROWS),
                _ => None,
            };
            let Some(table) = model.and_then(|it| self.mark(it, key)) else { continue };
            if let Value::Text(table, _) = self.values.get(table) {
                self.effects.relation_reads.push((site, table, name.as_str().into()));
            }
        }
    }

    /// JPA's proxy knows its key without a query, as in `lamp.getRoom().getId()`.
    fn reads_only_key(&self, site: Site) -> bool {
        let program = self.program(site.frame);
        let mut next = program.exprs.iter().skip(site.expr.0 as usize + 2).take(2);
        next.any(|it| {
            matches!(it, Expr::Member(_, word) if matches!(program.word(*word), "getId" | "id"))
        })
    }
}
