name: XORM
languages: [Go]
finds: [tables]
packages: [xorm.io/xorm, github.com/go-xorm/xorm]
rules:
  - call: "xorm.io.**.NewPrefixMapper"
    keep: {name: xorm.prefix, value: "{1:text~known}"}
  # A migration's own copy of a model says what there once was. A private struct only takes a query's rows.
  - annotation: struct
    if: "{$target.TableName():text} | {xorm:has('pk')}{$target:name~exported:nonempty}"
    unless: "{$file~migration:has('migration')}"
    table: "{$target.TableName():text} | {'xorm.prefix':kept?}{$target:name:snake}"
    alias: "{$target.TableName():text} | {$target:name:snake}"
  - call: "**.xorm.**.Sync|Sync2|CreateTables"
    unless: "{$file~migration:has('migration')}"
    model: "{$all}"
    table: "{$it.TableName():text} | {'xorm.prefix':kept?}{$it:name:snake}"
    alias: "{$it.TableName():text} | {$it:name:snake}"
    set: {table: []}
  - call: ["**.xorm.**.Table", "xorm.io/builder.**.From|Into"]
    query: "{0:models} | {0:text} | {0:code:name:snake}"
  - call: ["**.xorm.**.Join", "xorm.io/builder.**.Join"]
    query: "{1:models} | {1:text}"
  - call: xorm.io/builder.**.InnerJoin|LeftJoin|RightJoin
    query: "{0:text}"
  - call: "**.xorm.**.Get|Find|FindAndCount|Exist|Count|Insert|InsertOne|Update|Delete|Iterate|Rows|Sum|SumInt"
    query: "{$all:models} | {0:code:name:snake}"
rewrites:
  known: [['[^\w.]', ""]]
  exported: [['^[a-z].*', ""]]
  migration: [['.*migrat.*[0-9].*', migration]]
examples:
  - |
    endpoint GET /lamps
    table lamps
    table light_bulb
    queries GET /lamps -> lamps
    queries GET /lamps -> light_bulb
    -- migrations/v1.go --
    package migrations
    type Shade struct{ ID int64 `xorm:"pk"` }
    -- main.go --
    package main
    import ("net/http"; "xorm.io/xorm")
    type Lamp struct{ Name string }
    func (*Lamp) TableName() string { return "lamps" }
    type LightBulb struct{ ID int64 `xorm:"pk autoincr"` }
    type Row struct{ Lamp `xorm:"extends"` }
    func list(s *xorm.Session) {
      rows := make(map[int64]*Row)
      s.Join("LEFT", "light_bulb", "lamps.id = lamp_id").Find(&rows)
    }
    func main() { http.HandleFunc("GET /lamps", func(w http.ResponseWriter, r *http.Request) { list(open()) }) }
  - |
    table lamp
    -- models.go --
    package models
    import "xorm.io/xorm"
    type Lamp struct { ID int64 `xorm:"pk"` }
    type lampCount struct { ID int64 `xorm:"pk"` }
  - |
    table shop_lamp
    -- models.go --
    package models
    type Lamp struct { ID int64 `xorm:"pk"` }
    -- store.go --
    package models
    import ("xorm.io/xorm"; "xorm.io/xorm/names")
    func open(db *xorm.Engine) { db.SetTableMapper(names.NewPrefixMapper(names.SnakeMapper{}, "shop_")) }
