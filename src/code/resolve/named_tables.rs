//! The tables that the code only names, as it does where the schema is kept outside the repository.

use std::rc::Rc;

use foldhash::HashSet;

use super::machine::Machine;
use super::tables::{Schema, Table};
use super::value::{Site, ValueId};
use crate::code::extract::Content;
use crate::code::extract::sql::{SchemaChange, plain_name};
use crate::code::paths::HOLE;
use crate::code::reading::{Found, Kind};

pub(super) struct NamedTable {
    site: Site,
    stack: usize,
    name: Rc<str>,
    /// Otherwise it is only listed, as in generated types.
    is_queried: bool,
}

impl Machine<'_> {
    pub fn note_named_tables(
        &mut self,
        site: Site,
        stack: usize,
        names: ValueId,
        is_queried: bool,
    ) {
        let Some(names) = names.present() else { return };
        for text in self.settled_texts(site, names) {
            // A builder's table may have an alias, as in `orders as o`.
            let name = plain_name(text.split(' ').next().unwrap_or_default());
            if name.contains(HOLE) {
                self.effects.unknown_queries.push(site);
            } else if !name.is_empty() {
                let name = name.into();
                self.effects.named_tables.push(NamedTable { site, stack, name, is_queried });
            }
        }
    }

    /// A schema that lacks most of the named tables is not the whole one, so they are added to it.
    /// Any other is believed, and a query on a table that it lacks is a blind spot.
    pub fn settle_named_tables(&mut self, schema: &mut Schema) {
        let mut missing = std::mem::take(&mut self.effects.named_tables);
        let count = |all: &[NamedTable]| HashSet::from_iter(all.iter().map(|it| &*it.name)).len();
        let named = count(&missing);
        missing.retain(|it| schema.find(&self.table_key(it.site, &it.name)).is_none());
        let is_partial = count(&missing) * 2 > named;
        let (project, dropped) = (self.project, self.dropped_tables());
        missing.sort_by_key(|it| it.is_queried);
        for NamedTable { site, stack, name, is_queried } in missing {
            if is_partial && !dropped.contains(&name.to_lowercase()) {
                let found = Found {
                    kind: Kind::Table,
                    name: name.to_string(),
                    stack: project.stacks[stack].id.clone(),
                    app: project.app(self.file(site.frame)).folder.to_owned(),
                    places: vec![self.place_of(site)],
                };
                let key = self.table_key(site, &name).to_lowercase();
                schema.tables.entry(key).or_insert(Table { found, needs_query: is_queried });
            } else if is_queried {
                self.effects.unknown_queries.push(site);
            }
        }
    }

    /// The names, in lower case, that any migration drops or renames.
    fn dropped_tables(&self) -> HashSet<String> {
        let mut changes = Vec::from_iter(self.effects.migrations.iter().map(|it| &it.2));
        for source in self.project.files.iter() {
            if let Content::Sql(statements, _) = &source.facts.content {
                changes.extend(statements.iter().map(|it| &it.change));
            }
        }
        let dropped = |change: &SchemaChange| match change {
            SchemaChange::Drop(name) | SchemaChange::Rename(name, _) => Some(name.to_lowercase()),
            _ => None,
        };
        changes.into_iter().filter_map(dropped).collect()
    }
}
