//! The type that is generated from a database, read as calls of `@supabase/generated.table`.

use tree_sitter::Node;

use crate::code::extract::builder::{Builder, children};

/// The schemas that the platform keeps for itself.
const FOREIGN_SCHEMAS: [&str; 5] = ["auth", "storage", "realtime", "graphql_public", "extensions"];

/// The properties of an object type, each with its own type.
fn properties<'a, 't>(b: &Builder<'a>, object: Node<'t>) -> Vec<(&'a str, Node<'t>)> {
    let property = |it: Node<'t>| {
        let name = b.source_of(it, "name").trim_matches(['"', '\'']);
        Some((name, it.child_by_field_name("type")?.named_child(0)?))
    };
    children(object).into_iter().filter_map(property).collect()
}

/// Reads `Database { schema: { Tables: { name: .. } } }`, and passes over any other declaration.
pub(super) fn tables(b: &mut Builder, node: Node) {
    if b.source_of(node, "name") != "Database" {
        return;
    }
    let Some(body) = node.child_by_field_name("value").or(node.child_by_field_name("body")) else {
        return;
    };
    for (schema, parts) in properties(b, body) {
        let tables = properties(b, parts).into_iter().find(|(name, _)| *name == "Tables");
        let (Some((_, tables)), false) = (tables, FOREIGN_SCHEMAS.contains(&schema)) else {
            continue;
        };
        for (name, table) in properties(b, tables) {
            let lines = table.start_position().row + 1..=table.end_position().row + 1;
            b.declaration("@supabase/generated", "table", lines, &[&format!("{schema}.{name}")]);
        }
    }
}
