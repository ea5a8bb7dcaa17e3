name: SeaORM
languages: [Rust]
finds: [tables]
packages: [sea-orm, sea_orm]
rules:
  - annotation: [macro.sea_orm, sea_orm]
    if: "{table_name}"
    table: "{table_name}"
    define:
      - {name: [Entity, ActiveModel], value: "{$target}"}
  - call: "**.find|find_by_id|insert|insert_many|update|update_many|save|delete|delete_by_id|delete_many"
    query: "{$self:models}"
  - call: "**.find_related|find_also_related|find_with_related|inner_join|left_join|load_many|load_one"
    query: "{0:models}"
  # A generated relation is named after the table that it leads to.
  - call: "**.*.def"
    query: "{$2:snake}"
examples:
  - |
    endpoint GET /lamps
    endpoint POST /lamps
    table lamps
    table light_bulb
    queries GET /lamps -> lamps
    queries GET /lamps -> light_bulb
    queries POST /lamps -> lamps
    -- Cargo.toml --
    [dependencies]
    axum = "0.8"
    sea-orm = "1"
    -- src/lamp.rs --
    #[derive(DeriveEntityModel)]
    #[sea_orm(table_name = "lamps")]
    pub struct Model { id: i32 }
    pub enum Relation { LightBulb }
    -- migration/src/first.rs --
    #[sea_orm(table_name = "old_lamps")]
    pub struct Model { id: i32 }
    -- schema.sql --
    create table light_bulb (id int);
    -- src/main.rs --
    mod lamp;
    use axum::{Router, routing::get};
    use lamp::Entity as Lamp;
    async fn list() { Lamp::find().join(kind, lamp::Relation::LightBulb.def()).all(db).await; }
    async fn add() { lamp::ActiveModel { id: Set(1) }.insert(db).await; }
    fn main() { Router::new().route("/lamps", get(list).post(add)); }
