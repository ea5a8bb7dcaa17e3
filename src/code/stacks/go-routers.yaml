name: Hertz, Iris, Buffalo, PocketBase and other Go routers
languages: [Go]
finds: [endpoints]
packages:
  - github.com/cloudwego/hertz
  - github.com/kataras/iris
  - github.com/gobuffalo/buffalo
  - github.com/pocketbase/pocketbase
  - github.com/fasthttp/router
  - github.com/zerodha/fastglue
  - github.com/uptrace/bunrouter
  - github.com/dimfeld/httptreemux
  - github.com/flamego/flamego
  - gopkg.in/macaron.v1
rules:
  - call: "**.hertz|iris|buffalo|pocketbase|fasthttp|fastglue|bunrouter|httptreemux|flamego|macaron.**.Group|NewGroup|WithGroup|Party|PartyFunc"
    if: "{0:text}"
    router: "{0}"
    inside: "{1}"
  - call: "**.hertz|iris|buffalo|pocketbase|fasthttp|fastglue|bunrouter|httptreemux|flamego|macaron.**.GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete"
    if: ["{0:text}", "{$last:code}"]
    route: {method: "{$name}", path: "{0}", code: "{$last}"}
examples:
  - |
    endpoint GET /api/lamps
    endpoint POST /login
    -- reset.go --
    //go:build e2e

    package main
    import "github.com/cloudwego/hertz/pkg/app/server"
    func reset() { server.Default().POST("/reset", handle) }
    -- main.go --
    package main
    import "github.com/cloudwego/hertz/pkg/app/server"
    func handle() {}
    func main() {
      app := server.Default()
      app.Group("/api").GET("/lamps", handle)
      app.POST("/login", handle)
      app.Store.Get("key")
    }
