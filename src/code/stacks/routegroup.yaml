name: routegroup
languages: [Go]
finds: [endpoints]
packages: [github.com/go-pkgz/routegroup]
rules:
  - call: github.com/go-pkgz/routegroup.New|Mount
    is: routegroup.Bundle
    router: "{1}"
  - type: github.com/go-pkgz/routegroup.Bundle
    is: routegroup.Bundle
  - call: routegroup.Bundle.Mount|Group
    is: routegroup.Bundle
    router: "{0}"
  - call: routegroup.Bundle.With|Use
    is: routegroup.Bundle
    uses: []
  - call: routegroup.Bundle.Route
    is: routegroup.Bundle
    inside: "{0}"
  - call: routegroup.Bundle.Handle|HandleFunc|HandleRoot
    unless: "{1.@files}"
    route:
      method: "{0:text~method:nonempty} | {1:checked}"
      path: "{0~path}"
      code: "{1.ServeHTTP:code} | {1}"
rewrites:
  method: [['^(?:([A-Z]+)(?:\s|$))?.*', $1]]
  path: [['^[A-Z]+(\s+|$)', ""]]
examples:
  - |
    endpoint GET /api/v1/lamps
    endpoint POST /api/v2/bulbs/{id}
    -- main.go --
    package main
    import ("net/http"; "github.com/go-pkgz/routegroup")
    func show(w http.ResponseWriter, r *http.Request) {}
    func old() (string, func(*routegroup.Bundle)) {
      return "v1", func(g *routegroup.Bundle) { g.With(guard).HandleFunc("GET /lamps", show) }
    }
    func current() (string, func(*routegroup.Bundle)) {
      return "v2", func(g *routegroup.Bundle) { g.Mount("/bulbs").HandleFunc("POST /{id}", show) }
    }
    func add(versions ...func() (string, func(*routegroup.Bundle))) {
      root, groups := routegroup.New(http.NewServeMux()), map[string]*routegroup.Bundle{}
      for _, it := range versions {
        name, fill := it()
        groups[name] = root.Mount("/api/" + name)
        fill(groups[name].Group())
      }
    }
    func serve(versions ...func() (string, func(*routegroup.Bundle))) { add(versions...) }
    func main() { serve(old, current) }
