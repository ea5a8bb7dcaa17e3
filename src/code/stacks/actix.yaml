name: Actix Web and Rocket
languages: [Rust]
finds: [endpoints]
packages: [actix-web, actix_web, rocket]
rules:
  - annotation: ["actix_web|rocket.get|post|put|patch|delete", get|post|put|patch|delete]
    router: ""
    route: {method: "{$name}", path: "{0~plain}", code: "{$target}"}
  - type: [actix_web.web.Data, rocket.State]
    gives: "{0:instance}"

  - call: actix_web.App.new
    is: actix.Router
    router: ""
  - call: actix_web.web.scope|resource
    is: actix.Router
    router: "{0}"
  - type: actix_web.web.ServiceConfig
    is: actix.Router
  # A method with its handler is a router of its own, which `route` mounts.
  - call: actix_web.web.get|post|put|patch|delete
    is: actix.Route
    router: ""
    set: {method: "{$name}"}
  - call: [actix.Route.to, actix.Router.to]
    is: actix.Router
    route: {method: "{@method}", code: "{0}"}
  - call: actix.Router.get|post|put|patch|delete
    is: actix.Router
    route: {method: "{$name}", code: "{0}"}
  - call: actix.Router.route|service
    is: actix.Router
    mount: {prefix: "{0:text}", routers: "{$last}"}
  - call: actix.Router.configure
    is: actix.Router
    inside: "{0}"
  - call: actix.Router.*
    is: actix.Router
    uses: []

  - call: [rocket.routes, routes]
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
    endpoint PUT /api/bulbs
    -- Cargo.toml --
    [dependencies]
    actix-web = "4"
    -- src/main.rs --
    use actix_web::{get, web, App, HttpServer};
    #[get("/lamps/{id}")]
    async fn lamp() {}
    fn routes(config: &mut web::ServiceConfig) {
        config.service(lamp).route("/lamps", web::post().to(add));
        config.service(web::resource("/bulbs").route(web::put().to(replace)));
    }
    fn main() { HttpServer::new(|| App::new().wrap(log()).service(web::scope("/api").configure(routes))); }
  - |
    endpoint GET /api/lamps/{id}
    -- Cargo.toml --
    [dependencies]
    rocket = "0.5"
    -- src/main.rs --
    #[get("/lamps/<id>?<lit>")]
    fn lamp(id: u32, lit: bool) {}
    fn main() { rocket::build().mount("/api", routes![lamp]); }
