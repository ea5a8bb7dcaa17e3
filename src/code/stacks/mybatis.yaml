# SQL in a mapper's annotations needs no rule. SQL in its XML file is not read.
name: MyBatis-Plus
languages: [Java, Kotlin]
finds: [tables]
packages: [com.baomidou]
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
