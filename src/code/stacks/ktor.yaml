name: Ktor's server
languages: [Kotlin]
finds: [endpoints]
packages: [io.ktor.server, "ktor-server-core*", "ktor-server-netty*", libs.ktor.server.core, libs.ktor.server.netty]
rules:
  - call: [routing, "io.ktor.server.**.routing"]
    router: ""
    inside: "{$last}"
  - call: [route, "io.ktor.server.**.route"]
    router: "{0:text|path:text?}"
    inside: "{$last}"
  - call: [authenticate, "io.ktor.server.**.authenticate|rateLimit"]
    inside: "{$last}"
  # A typed resource has its path in its class, which is not read.
  - call: ["get|post|put|patch|delete", "io.ktor.server.**.get|post|put|patch|delete"]
    if: "{@router}"
    unless: "{type.@resource}"
    route: {method: "{$name}", path: "{0:text|path:text?}", code: "{$last:code}"}
  - annotation: io.ktor.resources.Resource
    set: {resource: "yes"}
examples:
  - |
    endpoint GET /api/lamps
    endpoint PUT /api/lamps/{id}
    -- Lamps.kt --
    import io.ktor.server.routing.*
    fun Route.lamps() {
      route("lamps") {
        get { respond(get("name")) }
        authenticate { put("{id}") {} }
      }
    }
    fun Application.module() {
      routing { route("/api") { lamps() } }
    }
