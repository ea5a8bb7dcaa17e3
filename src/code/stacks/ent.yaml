name: Ent
languages: [Go]
finds: [tables]
packages: [entgo.io/ent]
rules:
  # Both are in the code that it generates, through which the calls are followed.
  - call: entgo.io/ent/dialect/sql/schema.Table
    table: "{Name}"
    set: {table: []}
  - call: entgo.io/ent/dialect/sql/sqlgraph.NewQuerySpec|NewCreateSpec|NewUpdateSpec|NewDeleteSpec
    query: "{0}"
examples:
  - |
    endpoint GET /lamps
    table lamps
    queries GET /lamps -> lamps
    -- main.go --
    package main
    import ("net/http"; "entgo.io/ent/dialect/sql/schema"; "entgo.io/ent/dialect/sql/sqlgraph")
    var LampsTable = &schema.Table{Name: "lamps"}
    func all(w http.ResponseWriter, r *http.Request) { sqlgraph.NewQuerySpec("lamps") }
    func main() { http.HandleFunc("GET /lamps", all) }
