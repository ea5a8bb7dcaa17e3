name: Kysely
languages: [TypeScript]
finds: [tables]
packages: [kysely]
rules:
  - call: "**.schema.**.createTable"
    migrate: {create: "{0}"}
  - call: "**.schema.**.dropTable"
    migrate: {drop: "{0}"}
  - call: "**.schema.**.alterTable"
    set: {altered: "{0}"}
  - call: "**.alterTable.renameTo"
    migrate: {drop: "{@altered}", create: "{0}"}
  - call: "**.insertInto|replaceInto|mergeInto|updateTable|deleteFrom"
    unless: "{0:text}"
    named_table: "{0}"
  - call: "**.selectFrom|insertInto|replaceInto|mergeInto|updateTable|deleteFrom|innerJoin|leftJoin|rightJoin|fullJoin|using"
    query: "{0:text}"
examples:
  - |
    endpoint GET /lamps
    table desk_lamps
    table bulbs
    queries GET /lamps -> desk_lamps
    -- migrations/1-start.ts --
    import { Kysely, sql } from "kysely";
    export async function up(db: Kysely<unknown>) {
      await db.schema.createTable("lamps").execute();
      await sql`CREATE TABLE "bulbs" (id int)`.execute(db);
      await db.schema.alterTable("lamps").renameTo("desk_lamps").execute();
    }
    export async function down(db: Kysely<unknown>) { await db.schema.dropTable("bulbs").execute(); }
    -- app.ts --
    require("express")().get("/lamps", (req) => req.db.selectFrom("deskLamps as lamp").selectAll().execute());
