//! Middleware belongs to no route, unless only one route has it.

use foldhash::{HashMap, HashSet};

use super::effects::Route;
use super::machine::Machine;
use super::value::{Value, ValueId};

impl Machine<'_> {
    /// Where the last handler only renders a response, the work is done by one before it.
    pub fn adopt_middleware(&mut self, routes: &mut [Route]) {
        let mut users: HashMap<_, HashSet<_>> = HashMap::default();
        let mut functions = Vec::new();
        for (position, route) in routes.iter().enumerate() {
            for leaf in self.leaves(route.site, route.middleware) {
                if let Value::Function(it) = self.values.get(leaf) {
                    let code = (self.file(it.outer), it.scope);
                    users.entry(code).or_default().insert(self.spot(route.site));
                    functions.push((position, code, leaf));
                }
            }
        }
        for (position, code, function) in functions {
            if users[&code].len() == 1 {
                routes[position].also = self.values.list([routes[position].also, function]);
            }
        }
    }

    /// Of the functions that a wrapper holds, those named as middleware are not the handler, if
    /// any other is left.
    pub fn without_middleware(&mut self, held: ValueId) -> ValueId {
        let mut handlers = self.values.alternatives(held);
        handlers.retain(|it| match self.values.get(*it) {
            Value::Function(it) => {
                !self.program(it.outer).word(self.scope_of(it).name).ends_with("Middleware")
            }
            _ => true,
        });
        self.values.either(handlers).present().unwrap_or(held)
    }
}
