name: Huma
languages: [Go]
finds: [endpoints]
packages: [github.com/danielgtaylor/huma]
rules:
  # Operations often enlist themselves, so that the API doesn't reach them as an argument.
  - call: github.com/danielgtaylor/huma.**.adapters.*.New|NewWithGroup|NewWithPrefix
    if: "{1:routers|0:routers}"
    router: "{1:text}"
    default_router: "{@router}"
    mount: {within: "{1:routers|0}", routers: "{@router}"}
  - call: github.com/danielgtaylor/huma.**.NewGroup
    router: "{1}"
    mount: {within: "{0}", routers: "{@router}"}
  - call: github.com/danielgtaylor/huma.**.Operation
    set: {Method: "{Method}", Path: "{Path}"}
    uses: []
  - call: github.com/danielgtaylor/huma.**.Register
    set: {router: "{0:routers.@router}"}
    keep: {name: "{1.Method:word~verb:upper|1.Method} {1.Path}", value: "{2}"}
    route:
      - {method: "{1.Method}", path: "{1.Path}", code: "{2}"}
      # A patch is made of the path's GET and its PUT.
      - if: ["{1.Method:word~verb:has('PUT')|1.Method:has('PUT')}", "{'autopatch':kept}", &read "{'GET %s':format(1.Path):kept}"]
        method: PATCH
        path: "{1.Path}"
        code: "{2}"
        also: *read
  - call: github.com/danielgtaylor/huma.**.AutoPatch
    keep: {name: autopatch, value: "yes"}
  - call: github.com/danielgtaylor/huma.**.Get|Post|Put|Patch|Delete
    set: {router: "{0:routers.@router}"}
    route: {method: "{$name}", path: "{1}", code: "{2}"}
rewrites:
  verb: [['^Method', ""]]
examples:
  - |
    endpoint GET /v2/lamps/{id}
    endpoint POST /v2/admin/lamps
    -- lamps.go --
    package main
    import ("net/http"; "github.com/danielgtaylor/huma/v2")
    func enlisted(api huma.API) {
      huma.Register(api, huma.Operation{Method: http.MethodGet, Path: "/lamps/{id}"}, show)
    }
    -- main.go --
    package main
    import (
      "github.com/danielgtaylor/huma/v2"
      "github.com/danielgtaylor/huma/v2/adapters/humaecho"
      "github.com/labstack/echo/v4"
    )
    func main() {
      e := echo.New()
      api := humaecho.NewWithGroup(e, e.Group("/v2"), config)
      huma.Post(huma.NewGroup(api, "/admin"), "/lamps", add)
    }
  - |
    endpoint GET /lamps/{id}
    endpoint PUT /lamps/{id}
    endpoint PATCH /lamps/{id}
    endpoint PUT /light
    -- main.go --
    package main
    import ("net/http"; "github.com/danielgtaylor/huma/v2"; "github.com/danielgtaylor/huma/v2/autopatch")
    func finish(api huma.API) { autopatch.AutoPatch(api) }
    -- routes.go --
    package main
    import ("net/http"; "github.com/danielgtaylor/huma/v2")
    func routes(api huma.API) {
      huma.Register(api, huma.Operation{Method: http.MethodGet, Path: "/lamps/{id}"}, show)
      huma.Register(api, huma.Operation{Method: http.MethodPut, Path: "/lamps/{id}"}, change)
      huma.Register(api, huma.Operation{Method: http.MethodPut, Path: "/light"}, light)
    }
  - |
    endpoint GET /lamps
    -- main.go --
    package main
    import "github.com/danielgtaylor/huma/v2"
    func check(c huma.Context) {}
    func list(c Context) {}
    func add(api huma.API, op huma.Operation, handler Handler) { huma.Register(api, op, handler) }
    func routes(api huma.API) {
      add(api, huma.Operation{Method: "GET", Path: "/lamps", Middlewares: huma.Middlewares{check}}, list)
    }
