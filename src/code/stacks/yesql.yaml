# These libraries load the queries of SQL files by the names in their comments.
name: goyesql, dotsql, aiosql and PugSQL
languages: [Go, Python]
packages:
  - github.com/knadh/goyesql*
  - github.com/nleof/goyesql
  - github.com/qustavo/dotsql
  - github.com/gchaincl/dotsql
  - aiosql
  - pugsql
has_named_queries: true
examples:
  - |
    endpoint GET /lamps
    endpoint PUT /bulbs
    endpoint GET /shades
    table lamps
    table bulbs
    table shades
    queries GET /lamps -> lamps
    queries PUT /bulbs -> bulbs
    -- go.mod --
    module example.com/shop
    require github.com/knadh/goyesql/v2 v2.0.0
    -- schema.sql --
    create table lamps (id int); create table bulbs (id int); create table shades (id int);
    -- queries.sql --
    -- name: find-lamps
    select * from lamps;
    -- name: dim-bulbs
    update bulbs set watts = 1;
    -- name: find-shades
    select * from shades;
    -- main.go --
    package main
    import ("database/sql"; "net/http")
    type Queries struct {
      FindLamps *sql.Stmt `query:"find-lamps"`
      DimBulbs string `query:"dim-bulbs"`
    }
    type Shop struct{ q *Queries; db *sql.DB }
    func (s *Shop) FindShades() {}
    func (s *Shop) routes() {
      http.HandleFunc("GET /lamps", func(w http.ResponseWriter, r *http.Request) { s.q.FindLamps.Query() })
      http.HandleFunc("PUT /bulbs", func(w http.ResponseWriter, r *http.Request) { s.db.Exec(s.q.DimBulbs) })
      http.HandleFunc("GET /shades", func(w http.ResponseWriter, r *http.Request) { s.FindShades() })
    }
  - |
    endpoint GET /lamps
    table lamps
    queries GET /lamps -> lamps
    -- lamps.sql --
    create table lamps (id int);
    -- name: find-lamp^
    select * from lamps where id = :id;
    -- main.py --
    import aiosql
    from fastapi import FastAPI
    app, queries = FastAPI(), aiosql.from_path("lamps.sql", "sqlite3")
    @app.get("/lamps")
    def lamps(db): return queries.find_lamp(db, id=1)
  - |
    endpoint GET /lamps
    table lamps
    table bulbs
    queries GET /lamps -> lamps
    -- go.mod --
    module shop
    require github.com/knadh/goyesql v2.0.0
    -- schema.sql --
    create table lamps (id int);
    create table bulbs (id int);
    -- bulbs/queries.sql --
    -- name: get-all
    select * from bulbs;
    -- lamps/queries.sql --
    -- name: get-all
    select * from lamps;
    -- lamps/main.go --
    package main
    import "net/http"
    func main() { http.HandleFunc("GET /lamps", func(w http.ResponseWriter, r *http.Request) { queries.GetAll.Select() }) }
