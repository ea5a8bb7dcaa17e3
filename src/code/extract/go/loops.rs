//! Go's loops over a list or a map.

use tree_sitter::Node;

use super::statements::listed;
use crate::code::extract::builder::{Builder, positional, spread};
use crate::code::program::{Expr, ExprId, Key, ROUTING_LOOP, ScopeKind};

/// The calls by which a body makes a router for its element.
const GROUPS: [&str; 5] = [".Group(", ".Mount(", ".Route(", ".PathPrefix(", ".StripPrefix("];
/// The calls by which it adds a row of a table of routes.
const ROUTES: [&str; 5] = [".Handle(", ".HandleFunc(", ".Handler(", ".Method(", ".MethodFunc("];

pub(super) fn range_loop(b: &mut Builder, node: Node, range: Node) {
    let (list, names) = (ranged(b, range), listed(range, "left"));
    let [key, element] = [0, 1].map(|at| names.get(at).map_or("_", |it| b.source(*it)));
    let (body, indexed) =
        (b.source_of(node, "body"), format!("{}[{key}]", b.source_of(range, "right")));
    // A loop that names only the position has its element under these words.
    let element =
        if element == "_" && body.contains(&format!("({indexed}.")) { &indexed } else { element };
    let adds_routes = adds_routes(body, element);
    if !adds_routes && !keeps_together(body, key, element) {
        let value = b.add(Expr::Index(list, ExprId::UNKNOWN));
        b.declare(key, ExprId::UNKNOWN);
        b.declare(element, value);
        b.lower_field(node, "body");
        return;
    }
    let each = b.name("range");
    let name = if adds_routes { ROUTING_LOOP } else { "" };
    let function = b.scope(node, ScopeKind::Function, name, Vec::new(), |b| {
        for name in [key, element] {
            let value = b.parameter(Key::Position);
            b.declare(name, value);
        }
        b.lower_field(node, "body");
    });
    b.call(each, vec![positional(list), positional(function)]);
}

/// Whether a body uses several parts of an entry, as one that reads a table of routes does. Such a
/// body is a function for each entry, which keeps its parts together.
fn keeps_together(body: &str, key: &str, element: &str) -> bool {
    let field = format!("{element}.");
    let pairs_fields = body.split(['(', ')']).any(|it| it.matches(&field).count() > 1)
        || (body.matches(&field).count() > 1 && !body.contains("return"));
    let hands_key_on = !matches!(key, "_" | "i" | "j" | "idx" | "index")
        && body.contains(&format!("{key}, "))
        && !body.contains('=')
        && !body.contains("return");
    pairs_fields || hands_key_on
}

/// Whether a body makes a router for its element, or adds the routes that its element lists.
fn adds_routes(body: &str, element: &str) -> bool {
    let has = |call: &&str| body.contains(call) && !body.contains(&format!("\t{element}{call}"));
    GROUPS.iter().any(has)
        || (body.contains(&format!("range {element}.")) && ROUTES.iter().any(has))
}

/// The list that a loop ranges over, with what is registered in it.
fn ranged(b: &mut Builder, range: Node) -> ExprId {
    let (list, name) = (b.lower_field(range, "right"), b.source_of(range, "right"));
    if !matches!(b.expr(list), Expr::Name(_)) || b.is_local(name) {
        return list;
    }
    let registered = b.name(&format!("+{name}"));
    let registered = b.add(Expr::List([spread(registered)].into()));
    b.either(vec![list, registered])
}
