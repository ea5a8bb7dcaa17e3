name: TypeORM and MikroORM
languages: [TypeScript]
finds: [tables]
packages: [typeorm, "@mikro-orm/*"]
rules:
  - annotation: ["typeorm.**.Entity", "@mikro-orm.**.Entity"]
    unless: "{0.abstract}"
    table: "{0.schema|1.schema}.{0:text|0.name|0.tableName} | {0:text|0.name|0.tableName|$target:name:snake}"
    alias: "{$target:name}"
  - call: typeorm.**.EntitySchema
    table: "{0.tableName|0.name:snake}"
    alias: "{0.name}"
  - call: ["typeorm.**.ManyToOne|OneToMany|OneToOne|ManyToMany", "@mikro-orm.**.ManyToOne|OneToMany|OneToOne|ManyToMany"]
    relation: {from: "{owner}", name: "{field}", to: "{0:text|0()|0.entity()}"}

  - type: ["typeorm.**.*Repository|SelectQueryBuilder", "@mikro-orm.**.EntityRepository"]
    set: {table: "{0}", rows: "{0:code}"}
  - base: ["typeorm.**.*Repository", "@mikro-orm.**.EntityRepository"]
    set: {table: "{0}"}
  - call: "**.getRepository|getTreeRepository"
    is: typeorm.Repository
    set: {table: "{0}", rows: "{0:code}"}
  - call: "**.createQueryBuilder|from|into|update"
    if: "{0:models}"
    query: "{0}"
    set: {table: "{0}"}
  - call: typeorm.**.createQueryBuilder|from
    if: ["{0:text}", "{1:text}"]
    query: "{0}"
    set: {table: "{0}"}
  - call: "**.leftJoin*|innerJoin*"
    query: ["{0:models}", "{@table}/{0:text~joined}"]
  - call: "**.find*|count*|exists*|save|insert|upsert|delete|softDelete|remove|increment|decrement|persist*|native*"
    query:
      - "{0:models}"
      - "{0:models.@table|@table}/{$last.relations:text~path|$last.relations:keys('deep')|$last.populate:text~path}"
      - "{0:models.@table|@table}/{$last.where:keys('deep')}"
rewrites:
  joined: [['^\w+\.', ""]]
  path: [['\.', "/"]]
examples:
  - |
    endpoint GET /lamps
    endpoint POST /bulbs
    table desk_lamp
    table bulbs
    table shade
    queries GET /lamps -> desk_lamp
    queries GET /lamps -> bulbs
    queries POST /bulbs -> bulbs
    -- app.ts --
    import express from "express";
    import { Entity, ManyToOne, OneToMany, Repository } from "typeorm";
    @Entity("bulbs")
    class Bulb {}
    @Entity()
    class Shade {}
    @Entity()
    class DeskLamp {
      @OneToMany(() => Bulb, (bulb) => bulb.lamp) bulbs: Bulb[];
      @ManyToOne(() => Shade) shade: Shade;
    }
    class Lamps {
      constructor(private rows: Repository<DeskLamp>) {}
      all() { return this.rows.find({ relations: ["bulbs"] }); }
    }
    express().get("/lamps", () => new Lamps(rows).all()).post("/bulbs", () => source.getRepository(Bulb).save({}));
