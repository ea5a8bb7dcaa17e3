//! The members of a model's class, and of the rows that a query on it gives.

use super::effects::TABLE;
use super::machine::Machine;
use super::value::{Foreign, Site, Value, ValueId};
use crate::code::program::Language;

/// The mark of a query that gives rows. It holds their class.
const ROWS: &str = "rows";

impl Machine<'_> {
    /// What a query's class declares under a name. A method may as well be the query's own.
    pub fn row_member(&mut self, site: Site, query: Foreign, name: &str) -> Option<ValueId> {
        let class = self.values.field(query.marks, ROWS)?.present()?;
        let row = self.instance_of(class);
        let member = self.deeper(None, |machine| machine.own_member(site, row, name))?;
        if !matches!(self.values.get(member), Value::Function(_)) {
            return Some(member);
        }
        let of_query = self.foreign_member(query, name);
        Some(self.values.either(vec![member, of_query]))
    }

    /// In Python, a column or a manager knows the class that it is read from, and queries its table.
    pub fn with_table(&mut self, site: Site, object: ValueId, name: &str, own: ValueId) -> ValueId {
        let is_bound = match self.values.get(object) {
            Value::Class(_) => {
                matches!(self.values.get(own), Value::Foreign(_) | Value::Instance(..))
            }
            Value::Instance(..) => name == "objects",
            _ => false,
        };
        if !is_bound
            || self.program(site.frame).language != Language::Python
            || !name.starts_with(char::is_lowercase)
            || self.mark(object, TABLE).is_none()
        {
            return own;
        }
        let base = self.foreign_base(object);
        let inherited = self.foreign_member(base, name);
        self.values.either(vec![own, inherited])
    }
}
