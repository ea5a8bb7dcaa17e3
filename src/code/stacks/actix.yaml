name: Actix Web
languages: [Rust]
finds: [endpoints]
packages: [actix-web, actix_web]
rules:
  - annotation: actix_web|macro.get|post|put|patch|delete
    router: ""
    route: {method: "{$name}", path: "{0}", code: "{$target}"}
  - annotation: actix_web|macro.route
    router: ""
    route: {method: "{$all:text}", path: "{0}", code: "{$target}"}
  # A name by itself comes from an import with `*`.
  - type: ["actix_web|paperclip.**.web.Data", Data]
    gives: "{0:instance}"

  - call: actix_web.App.new
    is: actix.Router
    router: ""
  - call: ["actix_web|paperclip|apistos.**.web.scope|resource", scope|resource]
    is: actix.Router
    router: "{0}"
  - type: ["actix_web|paperclip|apistos.**.web.ServiceConfig", ServiceConfig]
    is: actix.Router
  # A method with its handler is a router of its own, which `route` mounts.
  - call: ["actix_web|paperclip|apistos.**.web.get|post|put|patch|delete", get|post|put|patch|delete]
    unless: "{0}"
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
examples:
  - |
    endpoint GET /api/lamps/{id}
    endpoint POST /api/lamps
    endpoint PUT /api/bulbs
    -- Cargo.toml --
    [dependencies]
    actix-web = "4"
    -- src/main.rs --
    use actix_web::{get, web::{self, *}, App, HttpServer};
    #[get("/lamps/{id}")]
    async fn lamp() {}
    fn routes(config: &mut web::ServiceConfig) {
        config.service(lamp).route("/lamps", web::post().to(add));
        config.service(resource("/bulbs").route(put().to(replace)));
    }
    fn main() { HttpServer::new(|| App::new().wrap(log()).service(web::scope("/api").configure(routes))); }
  - |
    endpoint GET /lamps
    endpoint PUT /lamps
    endpoint POST /api/bulbs
    -- src/main.rs --
    use actix_web::route;
    use paperclip::actix::web;
    #[route("/lamps", method = "GET", method = "PUT")]
    async fn lamps() {}
    async fn add() {}
    fn main() { web::scope("/api").service(web::resource("/bulbs").route(web::post().to(add))); }
