# Its generated classes are not in the repository, but `QLamp.lamp` is named after its entity.
name: Querydsl
languages: [Java, Kotlin]
packages: [com.querydsl, io.github.openfeign.querydsl]
rules:
  - call: "**.selectFrom|from|join|leftJoin|innerJoin|update|delete"
    if: "{0:word}"
    query: "{$all:word~entity}"
  - call: "**.Q*.*.**"
    query: "{$2}"
rewrites:
  entity: [['^Q([A-Z])', $1]]
examples:
  - |
    endpoint GET /lamps
    endpoint GET /bulbs
    endpoint GET /shades
    table lamp
    table bulb
    table shade
    queries GET /lamps -> lamp
    queries GET /bulbs -> bulb
    queries GET /shades -> shade
    -- Lamps.java --
    import com.querydsl.jpa.impl.JPAQueryFactory;
    import jakarta.persistence.Entity;
    import jakarta.persistence.EntityManager;
    import org.springframework.web.bind.annotation.*;
    @Entity class Lamp {}
    @Entity class Bulb {}
    @Entity class Shade {}
    class Store<T> { EntityManager manager; Class<T> type; T one() { return manager.find(type, 1); } }
    class Shades extends Store<Shade> {}
    @RestController class Lamps {
      JPAQueryFactory queries;
      Shades shades;
      @GetMapping("/lamps") void lamps() { queries.selectFrom(QLamp.lamp).fetch(); }
      @GetMapping("/bulbs") void bulbs() { count(QBulb.bulb.lit.isTrue()); }
      @GetMapping("/shades") void shades() { shades.one(); }
    }
