//! Queries that are kept in SQL files, and that the code only knows by their names or their files'.

use super::machine::Machine;
use super::project::folder_of;
use super::value::Site;
use crate::code::extract::Content;
use crate::code::paths::HOLE;

/// The same for `find-lamp`, `find_lamp` and `FindLamp`.
fn folded(name: &str) -> String {
    name.replace(['-', '_'], "").to_lowercase()
}

impl Machine<'_> {
    pub fn collect_named_queries(&mut self) {
        for source in self.project.files {
            let Content::Sql(_, queries) = &source.facts.content else { continue };
            for query in queries {
                let tables = query.tables.iter().map(|it| it.as_str().into()).collect();
                let namesakes = self.effects.named_queries.entry(folded(&query.name)).or_default();
                namesakes.push((folder_of(source.path).to_owned(), tables));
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
        // Where several files have the name, the one beside the code is meant, unless they agree.
        let folder = folder_of(self.project.path(self.file(site.frame)));
        let agreed = all.first().filter(|(_, first)| all.iter().all(|(_, it)| it == first));
        let Some((_, tables)) = all.iter().find(|(own, _)| own == folder).or(agreed) else {
            return;
        };
        // Without a library that loads them, as with sqlc, a name that is the same is chance.
        let (project, language) = (self.project, self.program(site.frame).language);
        let mut stacks = project.stacks.iter().enumerate();
        if is_file
            || stacks
                .any(|(position, it)| it.has_named_queries && project.applies(position, language))
        {
            self.effects.queries.extend(tables.iter().map(|table| (site, table.clone())));
        }
    }
}
