name: Poem
languages: [Rust]
finds: [endpoints]
packages: [poem, poem-openapi, poem_openapi]
rules:
  - call: poem.Route.new
    is: poem.Router
    router: ""
  # The handlers of one path are a router of their own, which `at` mounts.
  - call: poem.Methods.get|post|put|patch|delete
    is: poem.Methods
    route: &route {method: "{$name}", code: "{0}"}
  - call: poem.get|post|put|patch|delete
    is: poem.Methods
    router: ""
    route: *route
  - call: poem.Router.at|nest
    is: poem.Router
    mount: {prefix: "{0}", routers: "{1}"}
    route: {unless: "{1:routers}", if: "{$name:has('at')}", path: "{0}", code: "{1:code}"}
  - call: poem.Router.*
    is: poem.Router
    uses: []
  - type: poem.web.Data
    gives: "{0:instance}"

  - annotation: poem_openapi|macro.OpenApi
    router: "{prefix_path}"
    needs_mount: true
  - annotation: poem_openapi|macro.oai
    if: "{method}"
    route: {method: "{$all:text}", path: "{path}", code: "{$target}"}
  - call: poem_openapi.OpenApiService.new
    is: poem.Service
    router: ""
    mount: {routers: "{0}"}
  # Its pages of documentation are not the service itself.
  - call: poem.Service.**.swagger_ui|rapidoc|redoc|scalar|stoplight_elements|openapi_explorer|spec*
    set: {router: []}
examples:
  - |
    endpoint GET /health
    endpoint POST /api/lamps/{id}
    endpoint GET /api/bulbs
    -- src/main.rs --
    use poem::{get, Route};
    use poem_openapi::{OpenApi, OpenApiService};
    struct Lamps;
    #[OpenApi(prefix_path = "/lamps")]
    impl Lamps {
        #[oai(path = "/:id", method = "post")]
        async fn light(&self) {}
    }
    struct Bulbs;
    #[OpenApi]
    impl Bulbs {
        #[oai(path = "/bulbs", method = "get")]
        async fn all(&self) {}
    }
    fn health() {}
    fn main() {
        let service = OpenApiService::new((Lamps, Bulbs), "Shop", "1");
        Route::new().at("/health", get(health)).nest("/docs", service.swagger_ui()).nest("/api", service);
    }
