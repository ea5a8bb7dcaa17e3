# SQL in a mapper's annotations needs no rule. A statement in its XML file has the name `Class.method`.
name: MyBatis
languages: [Java, Kotlin]
finds: [tables]
packages: [com.baomidou, org.mybatis, org.apache.ibatis]
has_named_queries: true
rules:
  - annotation: com.baomidou.**.TableName
    table: "{0|value}"
    set: {table: [], entity: "{0|value}"}
  - base: "com.baomidou.**.BaseMapper"
    set: {table: "{0.@entity}"}
  - base: "com.baomidou.**.ServiceImpl"
    set: {table: "{1.@entity}"}
examples:
  - |
    endpoint GET /lamps
    table lamps
    queries GET /lamps -> lamps
    -- Lamps.java --
    import com.baomidou.mybatisplus.annotation.TableName;
    import com.baomidou.mybatisplus.core.mapper.BaseMapper;
    import org.springframework.web.bind.annotation.*;
    @TableName("lamps") class Lamp {}
    interface LampMapper extends BaseMapper<Lamp> {}
    @RestController class Lamps {
      @Autowired LampMapper mapper;
      @GetMapping("/lamps") void all() { mapper.selectList(null); }
    }
  - |
    endpoint GET /lamps
    endpoint PUT /lamps
    table lamps
    table bulbs
    table rooms
    queries GET /lamps -> lamps
    queries PUT /lamps -> bulbs
    -- pom.xml --
    <groupId>org.mybatis</groupId>
    -- src/main/resources/db/changelog/1.xml --
    <databaseChangeLog><changeSet>
      <createTable tableName="lights"><column name="id"/></createTable>
      <createTable tableName="shades"/>
      <sql>create table bulbs (id int)</sql>
      <rollback><dropTable tableName="bulbs"/></rollback>
      <renameTable oldTableName="lights" newTableName="lamps"/>
    </changeSet></databaseChangeLog>
    -- src/main/resources/db/changelog/2.yaml --
    databaseChangeLog:
      - changeSet:
          changes:
            - createTable:
                columns:
                  - column:
                      name: id
                tableName: rooms
            - dropTable:
                tableName: shades
    -- src/main/resources/mapper/Lamps.xml --
    <mapper namespace="shop.LampMapper">
      <sql id="columns">select id from lamps</sql>
      <select id="all"><include refid="columns"/> where id &gt; #{id}</select>
      <update id="light">update bulbs <set>lit = 1</set> where id = 1</update>
    </mapper>
    -- Lamps.java --
    import org.springframework.web.bind.annotation.*;
    interface LampMapper { void all(); void light(); }
    @RestController class Lamps {
      @Autowired LampMapper mapper;
      @GetMapping("/lamps") void all() { mapper.all(); }
      @PutMapping("/lamps") void light() { mapper.light(); }
    }
