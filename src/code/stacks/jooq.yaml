# The tables come from the migrations. The classes that jOOQ generates for them are often not in the
# repository, so a query's table is known by its constant's name.
name: jOOQ
languages: [Java, Kotlin]
packages: [org.jooq]
rules:
  - call: "**.as"
    gives: "{$self}"
  - call:
      - "**.selectFrom|insertInto|deleteFrom|mergeInto"
      - "leftJoin|innerJoin|join"
      - "**.DSLContext|DSL|select*.**.from|join|*Join|update|delete|truncate|newRecord|fetch|fetchOne|fetchCount|fetchExists"
    query: "{0:name:snake|0:word}"
examples:
  - |
    endpoint GET /lamps
    endpoint PUT /lamps
    table desk_lamp
    table bulb
    table shade
    queries GET /lamps -> desk_lamp
    queries GET /lamps -> bulb
    queries PUT /lamps -> shade
    -- schema.sql --
    create table desk_lamp (id int); create table bulb (id int); create table shade (id int);
    -- Lamps.kt --
    import org.jooq.DSLContext
    import org.springframework.web.bind.annotation.*
    import shop.generated.Tables
    @RestController
    class Lamps(private val dsl: DSLContext) {
      private val l = Tables.DESK_LAMP.`as`("l")
      @GetMapping("/lamps") fun all() = dsl.select(l.ID).from(l).apply { leftJoin(Tables.BULB) }.fetch()
      @PutMapping("/lamps") fun change() = with(Tables.SHADE) { dsl.update(this).set(ID, 1) }
    }
  - |
    endpoint GET /bulbs
    table bulb
    table shade
    queries GET /bulbs -> bulb
    -- schema.sql --
    create table bulb (id int); create table shade (id int);
    -- Bulbs.kt --
    import org.jooq.DSLContext
    import org.springframework.web.bind.annotation.*
    import shop.generated.Tables
    @RestController
    class Bulbs(private val dsl: DSLContext, @Value($$"${shop.watts:#{null}}") val watts: Int?) {
      private val b = Tables.BULB
      @GetMapping("/bulbs") fun all() = dsl.lit()
      private fun DSLContext.lit() = this.lit(1)
      private fun DSLContext.lit(watts: Int) = this.select(b.ID).from(b).fetch()
      private fun DSLContext.shaded() = this.selectFrom(Tables.SHADE).fetch()
    }
