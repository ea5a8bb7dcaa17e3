name: Room
languages: [Kotlin, Java]
finds: [tables]
packages: ["androidx.room*", "libs.room*", "libs.androidx.room*"]
has_local_tables: true
rules:
  # An entity has the mark `entity` in place of `table`, because calling its methods is no query.
  - annotation: androidx.room*.Entity
    table: &table "{tableName|0:text|$target:name}"
    set: {table: [], entity: *table}
  - annotation: androidx.room*.Insert|Update|Upsert|Delete
    query: "{entity.@entity|$target:parameters.@entity}"
  - call: "**.databaseBuilder|inMemoryDatabaseBuilder"
    set: {database: "{1|type}"}
  - call: "**.databaseBuilder|inMemoryDatabaseBuilder.**.build"
    gives: "{@database:instance}"
examples:
  - |
    screen LampScreen
    endpoint GET /lamps
    table lamps
    table lamps
    table Bulb
    displays LampScreen -> lamps
    displays LampScreen -> Bulb
    -- server/schema.sql --
    create table lamps (id int);
    -- server/app.js --
    require("express")().get("/lamps", (req) => req.db.query("select * from Bulb"));
    -- android/Lamps.kt --
    import androidx.compose.runtime.*
    import androidx.room.*
    @Entity(tableName = "lamps")
    data class Lamp(val id: Int)
    @Entity
    data class Bulb(val id: Int)
    @Dao
    interface LampDao {
      @Query("SELECT * FROM lamps") fun all(): Flow<List<Lamp>>
      @Insert suspend fun add(bulbs: List<Bulb>)
    }
    abstract class Store : RoomDatabase() {
      abstract fun lamps(): LampDao
    }
    object Lamps {
      private val dao = Room.databaseBuilder(context, Store::class.java, "store").build().lamps()
      val all = dao.all()
      fun add() = dao.add(emptyList())
    }
    @Composable
    fun LampScreen(lamps: List<Lamp>) {
      Button(onClick = Lamps::add) {}
    }
    fun NavGraphBuilder.lamps() = composable<Home> {
      val lamps by Lamps.all.collectAsState()
      LampScreen(lamps)
    }
