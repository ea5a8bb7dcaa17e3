name: Knex and Objection
languages: [TypeScript]
finds: [tables]
packages: [knex, objection, "@adonisjs/lucid"]
rules:
  - call: "**.schema.**.createTable|createTableIfNotExists"
    migrate: {create: "{0}"}
  - call: "**.schema.**.dropTable|dropTableIfExists"
    migrate: {drop: "{0}"}
  - call: "**.schema.**.renameTable"
    migrate: {drop: "{0}", create: "{1}"}
  - base: objection.Model
    table: "{$self:own('tableName')()|$self:own('tableName'):text}"

  - call: ["knex.**.knex|Knex", "**.knex"]
    unless: ["{0:text}", "{0:keys}", "{0:code}"]
    named_table: "{0}"
  - call: [knex, "knex.**.knex|Knex|Transaction|transaction", "**.knex|db|trx|tx"]
    query: "{0:text|0:values:text}"
  - call: "**.from|into|table|join|innerJoin|leftJoin|rightJoin|leftOuterJoin|fullOuterJoin|crossJoin|batchInsert"
    unless: "{$self:text}"
    query: "{0:text|0:values:text}"
  # A connection that is handed in is known by what is done with its result.
  - call: "?"
    in_app: true
    if: "{0:text}"
    unless: "{1}"
    set: {subject: "{0}"}
  - call: "?.where*|select|insert|update|del|delete|first|count|pluck"
    query: "{@subject}"
examples:
  - |
    endpoint GET /lamps
    endpoint POST /bulbs
    table lights
    table bulbs
    table shades
    queries GET /lamps -> lights
    queries GET /lamps -> shades
    queries POST /bulbs -> bulbs
    -- package.json --
    {"dependencies": {"knex": "3"}}
    -- migrations/1_start.js --
    exports.up = (knex) => knex.schema.createTable("lamps", () => {}).createTable("bulbs", () => {}).createTable("shades", () => {});
    exports.down = (knex) => knex.schema.dropTable("bulbs");
    -- migrations/2_rename.js --
    export async function up(knex) { await knex.schema.renameTable("lamps", "lights"); }
    -- app.js --
    const db = require("knex")({ client: "pg" });
    const app = require("express")();
    app.get("/lamps", () => db("lights as l").leftJoin("shades", "shades.id", "l.shade"));
    app.post("/bulbs", () => db.transaction((within) => within("bulbs").insert({})));
