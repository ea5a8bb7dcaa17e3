name: gRPC-Gateway
languages: [Go]
finds: [endpoints]
packages: [github.com/grpc-ecosystem/grpc-gateway]
rules:
  # The generated code has the path as a text only inside each handler.
  - call: github.com/grpc-ecosystem/grpc-gateway.**.ServeMux|NewServeMux.Handle
    set: {method: "{0}", handler: "{2}"}
    inside: "{2}"
  - call: github.com/grpc-ecosystem/grpc-gateway.**.WithHTTPPathPattern
    route: {method: "{@method}", path: "{0~plain}", code: "{@handler}"}
  - call: github.com/grpc-ecosystem/grpc-gateway.**.HandlePath
    route: {method: "{0}", path: "{1~plain}", code: "{2}"}
rewrites:
  # `{name=shops/*/lamps/*}` is `shops/{id}/lamps/{id}`.
  plain: [['\{[\w.]+=([^}]*)\}', $1], ['\*\*', '{rest...}'], ['\*', '{id}']]
examples:
  - |
    endpoint GET /v1/lamps/{id}
    -- lamps.pb.gw.go --
    package lamps
    import ("net/http"; "github.com/grpc-ecosystem/grpc-gateway/v2/runtime")
    func Register(mux *runtime.ServeMux) {
      mux.Handle(http.MethodGet, pattern, func(w http.ResponseWriter, r *http.Request) {
        annotate(runtime.WithHTTPPathPattern("/v1/{name=lamps/*}"))
      })
    }
