name: Diesel
languages: [Rust]
finds: [tables]
packages: [diesel]
rules:
  - call: diesel|macro.table
    table: "{0:text}"
  # After `use schema::lamps::dsl::*`, a table is known only by its name.
  - call: "*.filter|find|select|order|order_by|load|first|count|limit|inner_join|left_join|into_boxed"
    query: ["{$1}", "{0:models}"]
  - call: ["**.insert_into|replace_into|inner_join|left_join", "diesel.**.update|delete"]
    query: "{0:models} | {0:name}"
examples:
  - |
    endpoint GET /lamps
    endpoint POST /lamps
    table lamps
    table bulbs
    queries GET /lamps -> lamps
    queries POST /lamps -> bulbs
    -- Cargo.toml --
    [dependencies]
    axum = "0.8"
    diesel = "2"
    -- src/schema.rs --
    diesel::table! { lamps (id) { id -> Int4, } }
    diesel::table! { use diesel::sql_types::*; bulbs (id) { id -> Int4, } }
    -- src/main.rs --
    mod schema;
    use axum::{Router, routing::get};
    async fn list() { use schema::lamps::dsl::*; lamps.filter(id.eq(1)).load(db); }
    async fn add() { diesel::insert_into(schema::bulbs::table).execute(db); }
    fn main() { Router::new().route("/lamps", get(list).post(add)); }
