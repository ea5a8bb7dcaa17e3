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
  - call: entgo.io/ent.QueryContext
    query: "{Type:text:snake:plural}"
  # A step along an edge joins its far end, through the table that holds the keys.
  - call: entgo.io/ent/dialect/sql/sqlgraph.To
    query: "{0}"
  - call: entgo.io/ent/dialect/sql/sqlgraph.Edge
    query: "{2}"
examples:
  - |
    endpoint GET /lamps
    table lamps
    table bulbs
    table lamp_bulbs
    queries GET /lamps -> lamps
    queries GET /lamps -> bulbs
    queries GET /lamps -> lamp_bulbs
    -- main.go --
    package main
    import ("net/http"; "entgo.io/ent"; "entgo.io/ent/dialect/sql/schema"; "entgo.io/ent/dialect/sql/sqlgraph")
    var LampsTable = &schema.Table{Name: "lamps"}
    var BulbsTable = &schema.Table{Name: "bulbs"}
    var LampBulbsTable = &schema.Table{Name: "lamp_bulbs"}
    func all(w http.ResponseWriter, r *http.Request) {
      _ = &ent.QueryContext{Type: "Lamp", Limit: new(10)}
      sqlgraph.NewStep(sqlgraph.To("bulbs", "id"), sqlgraph.Edge(sqlgraph.M2M, false, "lamp_bulbs"))
    }
    func main() { http.HandleFunc("GET /lamps", all) }
