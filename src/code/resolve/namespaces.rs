//! A connection's settings may choose the schema, so that the models and the queries name a table
//! otherwise than the migrations do.

use std::rc::Rc;

use foldhash::HashMap;
use itertools::Itertools;

use super::effects::Model;
use super::machine::Machine;
use super::tables::Schema;

const MOST_SCHEMAS: usize = 16;

/// By app and by the name in lower case that its code has for a table, the migrations' name.
pub(super) type Homes = HashMap<(usize, String), Rc<str>>;

/// The schema, which may be empty, and the rest.
fn parts(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

impl Machine<'_> {
    /// The models of one schema are moved only if most of them are in the app's migrations under another.
    /// Where the migrations always name a schema, a query may leave it out.
    pub fn homes(&self, app: usize, made: &Schema, models: &[&Model]) -> Homes {
        let mut by_rest: HashMap<&str, Option<&str>> = HashMap::default();
        for (key, table) in &made.tables {
            let name = table.found.name.as_str();
            by_rest.entry(parts(key).1).and_modify(|it| *it = None).or_insert(Some(name));
        }
        // By schema, how many more of its tables are made under another than are not.
        let mut leads: HashMap<String, isize> = HashMap::default();
        let is_own = |it: &&&Model| self.project.app_of(self.file(it.site.frame)) == app;
        for model in models.iter().filter(is_own) {
            let key = model.table.to_lowercase();
            let (schema, rest) = parts(&key);
            let is_moved =
                matches!(by_rest.get(rest), Some(Some(_))) && !made.tables.contains_key(&key);
            *leads.entry(schema.to_owned()).or_default() += if is_moved { 1 } else { -1 };
        }
        if made.tables.keys().all(|it| it.contains('.')) {
            leads.entry(String::new()).or_insert(1);
        }
        let mut homes = Homes::default();
        for (schema, _) in leads.iter().filter(|(_, lead)| **lead > 0).sorted().take(MOST_SCHEMAS) {
            for (rest, home) in by_rest.iter().filter_map(|(rest, home)| Some((*rest, (*home)?))) {
                let key =
                    if schema.is_empty() { rest.to_owned() } else { format!("{schema}.{rest}") };
                if !made.tables.contains_key(&key) {
                    homes.insert((app, key), home.into());
                }
            }
        }
        homes
    }

    /// Another app may have a table of its own under the name that this one's queries use.
    pub fn move_queries_home(&mut self, homes: &Homes) {
        if homes.is_empty() {
            return;
        }
        let mut queries = std::mem::take(&mut self.effects.queries);
        for (site, query) in &mut queries {
            let (table, relations) = query.split_at(query.find('/').unwrap_or(query.len()));
            let app = self.project.app_of(self.file(site.frame));
            if let Some(home) = homes.get(&(app, table.to_lowercase())) {
                *query = format!("{home}{relations}").into();
            }
        }
        self.effects.queries = queries;
    }
}
