name: JPA and Spring Data
languages: [Java, Kotlin]
finds: [tables]
packages: [jakarta.persistence, javax.persistence, spring-boot-starter-data-jpa, org.springframework.data.relational]
rules:
  # An entity has the mark `entity` in place of `table`, because calling its getters is no query.
  # Its subclasses share its table, unless it has another strategy.
  - annotation: jakarta|javax.persistence.Entity
    if: "{@shared}"
    table: "{@shared}"
    alias: &alias "{name|$target:name}"
    set: {table: []}
  - annotation: jakarta|javax.persistence.Entity
    unless: ["{@split}", "{$target:annotation('Inheritance').strategy:name~split:nonempty}"]
    table: &table "{$target:annotation('Table').schema:nonempty}.{$target:annotation('Table').name~physical:lower|name~physical:lower|$target:name~physical:lower} | {$target:annotation('Table').name~physical:lower|name~physical:lower|$target:name~physical:lower}"
    alias: *alias
    set: {table: [], entity: *table, shared: *table}
  - annotation: jakarta|javax.persistence.Entity
    table: *table
    alias: *alias
    set: {table: [], entity: *table, split: "yes"}
  - annotation: org.springframework.data.relational.**.Table
    table: &relational "{0|value|name|$target:name:snake}"
    set: {table: [], entity: *relational}
  - call: "**.JoinTable|CollectionTable"
    table: "{name:text~physical:lower}"

  - base: ["**.JpaRepository|JpaRepositoryImplementation|*CrudRepository|*SortingRepository|R2dbcRepository|PanacheRepository*", org.springframework.data.repository.Repository]
    set: {table: "{0.@entity}"}
  # A query's text says which tables it reads.
  - annotation: org.springframework.data.**.Query|NativeQuery
    if: "{0:text|value:text}"
    set: {table: []}
  - call: "**.EntityManager|Session|StatelessSession|getCurrentSession|openSession.find|get|getReference|persist|merge|remove|save|saveOrUpdate|delete"
    query: "{0.@entity}"
  - call: "**.CriteriaBuilder|getCriteriaBuilder|CriteriaQuery|CriteriaUpdate|CriteriaDelete|Subquery.**.from"
    query: "{0.@entity}"
rewrites:
  split: [["SINGLE_TABLE", ""]]
  # Spring Boot also puts the names that are given into snake case. Matches can't overlap, so it takes two turns.
  physical: [['[`"]', ""], ['([a-z0-9])([A-Z][a-z0-9])', "${1}_$2"], ['([a-z0-9])([A-Z][a-z0-9])', "${1}_$2"]]
examples:
  - |
    endpoint GET /lamps
    endpoint GET /bulbs
    endpoint PUT /bulbs
    endpoint GET /name
    table desk_lamp
    table stock.light_bulbs
    table lamp_tags
    queries GET /lamps -> desk_lamp
    queries GET /bulbs -> stock.light_bulbs
    queries PUT /bulbs -> stock.light_bulbs
    -- Lamps.java --
    import jakarta.persistence.*;
    import org.springframework.data.jpa.repository.*;
    import org.springframework.web.bind.annotation.*;
    @MappedSuperclass class Dated implements Serializable {}
    @Entity class DeskLamp extends Dated { @JoinTable(name = "lamp_tags") Set<Tag> tags; }
    @Entity class TinyLamp extends DeskLamp {}
    @Table(name = "LightBulbs", schema = "stock") @Entity class Bulb {}
    interface Store<T> extends JpaRepository<T, Long> {}
    interface LampStore extends Store<TinyLamp> {
      List<TinyLamp> findByName(String name);
      @Query("select b from Bulb b") List<Bulb> bulbs();
    }
    interface Shop { void list(); }
    @RequiredArgsConstructor class LampShop implements Shop {
      private final LampStore store;
      public void list() { names().forEach(store::findByName); }
    }
    @RestController class Lamps {
      @Autowired Shop shop;
      @Autowired LampStore store;
      @PersistenceContext EntityManager entities;
      @GetMapping("/lamps") void lamps() { shop.list(); }
      @GetMapping("/bulbs") void bulbs() { store.bulbs(); }
      @PutMapping("/bulbs") void change(Bulb bulb) { entities.merge(bulb); }
      @GetMapping("/name") String name(DeskLamp lamp) { return lamp.getName(); }
    }
