name: Rocket
languages: [Rust]
finds: [endpoints]
packages: [rocket]
rules:
  - annotation: rocket|macro.get|post|put|patch|delete
    router: ""
    route: {method: "{$name}", path: "{0~plain}", code: "{$target}"}
  - type: rocket.State
    gives: "{0:instance}"
  - call: rocket|macro.routes
    gives: "{$all}"
  - call: "**.mount"
    if: "{1:routers}"
    mount: {prefix: "{0}", routers: "{1}"}
rewrites:
  plain: [['\?.*', ""], ['<(\w+)\.\.>', "*$1"]]
examples:
  - |
    endpoint GET /api/lamps/{id}
    endpoint POST /api/lamps
    -- Cargo.toml --
    [dependencies]
    rocket = "0.5"
    -- src/main.rs --
    #[get("/lamps/<id>?<lit>")]
    fn lamp(id: u32, lit: bool) {}
    #[post("/lamps", data = "<lamp>")]
    fn add(lamp: String) {}
    fn routes() {
        let mut all = routes![lamp];
        all.append(&mut routes![add]);
        rocket::build().mount([base(), "/api"].concat(), all);
    }
