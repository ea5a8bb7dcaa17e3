//! Queries that are kept in SQL files, and that the code only knows by their names or their files'.

use super::machine::Machine;
use super::project::{FileId, Project, folder_of};
use super::value::Site;
use crate::code::extract::Content;
use crate::code::extract::sql::NamedQuery;
use crate::code::paths::HOLE;

/// The same for `find-lamp`, `find_lamp` and `FindLamp`.
fn folded(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

/// A file, and the position of a query in it.
pub(super) type QueryId = (FileId, usize);

impl<'a> Project<'a> {
    pub fn named_queries(&self, file: FileId) -> &'a [NamedQuery] {
        match &self.files[file].facts.content {
            Content::Sql(_, queries) => queries,
            _ => &[],
        }
    }
}

impl Machine<'_> {
    pub fn collect_named_queries(&mut self) {
        for file in 0..self.project.files.len() {
            for (position, query) in self.project.named_queries(file).iter().enumerate() {
                let namesakes = self.effects.named_queries.entry(folded(&query.name)).or_default();
                namesakes.push((file, position));
            }
        }
    }

    /// Notes a query on the tables of the one that has the name of a member or a text.
    pub fn query_by_name(&mut self, site: Site, name: &str) {
        if self.effects.named_queries.is_empty() {
            return;
        }
        let is_file = name.ends_with(".sql");
        let name = if is_file { name.rsplit(['/', HOLE]).next().unwrap_or(name) } else { name };
        let Some(all) = self.effects.named_queries.get(&folded(name)) else { return };
        let (project, language) = (self.project, self.program(site.frame).language);
        let tables = |(file, position): QueryId| &project.named_queries(file)[position].tables;
        // Where several files have the name, the one beside the code is meant, unless they agree.
        let folder = folder_of(project.path(self.file(site.frame)));
        let beside = all.iter().find(|(file, _)| folder_of(project.path(*file)) == folder);
        let agreed =
            all.first().filter(|first| all.iter().all(|it| tables(*it) == tables(**first)));
        let Some(&query) = beside.or(agreed) else { return };
        // Without a library that loads them, as with sqlc, a name that is the same is chance.
        let mut stacks = project.stacks.iter().enumerate();
        let is_loaded =
            stacks.any(|(at, it)| it.has_named_queries && project.applies(at, language));
        if is_file || is_loaded {
            self.effects.queries.extend(tables(query).iter().map(|it| (site, it.as_str().into())));
            self.effects.run_queries.entry(site.frame).or_default().push((site.expr, query));
        }
    }
}
