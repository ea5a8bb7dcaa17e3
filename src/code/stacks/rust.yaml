name: Rust and reqwest
languages: [Rust]
finds: [requests]
rules:
  - call:
      - "**.clone|into|to_owned|to_string|as_str|as_ref|as_mut|as_deref|unwrap|expect|ok|lock"
      - "**.map_err|context|with_context|ok_or|ok_or_else|get_ref|into_inner|iter|into_iter"
    gives: "{$self}"
    uses: "{$all}"
  - call: ["**.Arc|Rc|Box|Mutex|RwLock.new|clone|pin", String.from, "**.AssertSqlSafe"]
    gives: "{0}"
  - call: "std.env.var.**.unwrap_or|unwrap_or_else"
    gives: "{0:text|0():text}"
  - call: "**.fold"
    if: "{0:routers}"
    gives: "{0}"
  - call: list.concat|join
    gives: "{$self:join(0)}"
  - call: "**.LazyLock|Lazy.new"
    gives: "{0()}"
  - call: reqwest.**.get|post|put|patch|delete
    if: "{0:path}"
    request: {method: "{$name}", path: "{0}", is_guess: true}
examples:
  - |
    endpoint GET /lamps/{id}
    endpoint GET /summary
    table lamps
    table bulbs
    queries GET /lamps/{id} -> lamps
    calls GET /summary -> GET /lamps/{id}
    -- schema.sql --
    create table lamps (id int); create table bulbs (id int);
    -- store/Cargo.toml --
    [package]
    name = "lamp-store"
    -- store/src/lib.rs --
    mod sql;
    pub trait Store { async fn lamp(&self); async fn bulb(&self); }
    #[cfg(test)]
    impl Store for Fake { async fn lamp(&self) {} }
    -- store/src/sql.rs --
    use super::*;
    const LAMPS: &str = "lamps";
    pub struct Sql;
    impl Sql { async fn run(query: &str) { sqlx::query(query).await; } }
    impl Store for Sql {
        async fn lamp(&self) { Self::run(&format!("SELECT * FROM {LAMPS}")).await }
        async fn bulb(&self) { sqlx::query_as!(Bulb, r#"SELECT * FROM bulbs"#); }
    }
    -- web/Cargo.toml --
    [dependencies]
    axum = "0.8"
    -- web/src/main.rs --
    use axum::{Router, extract::State, routing::get};
    struct App { store: std::sync::Arc<dyn lamp_store::Store> }
    type Shared = State<App>;
    async fn lamp(State(app): Shared) { app.store.clone().lamp().await; }
    mod pages {
        pub async fn summary(id: u32) { reqwest::get(format!("http://localhost/lamps/{}", id)); }
    }
    fn main() { Router::new().route("/lamps/{id}", get(lamp)).route("/summary", get(pages::summary)); }
