name: Retrofit and Ktor's client
languages: [Kotlin, Java]
finds: [requests]
packages: [retrofit2, com.squareup.retrofit2, de.jensklingenberg.ktorfit, io.ktor.client]
rules:
  # No rule sets the mark `base`, so a path matches whatever comes before it.
  - annotation: "retrofit2|de.**.http.GET|POST|PUT|PATCH|DELETE"
    request: {method: "{$name}", path: "{0~holes|value~holes}", base: "{@base}"}
  - annotation: retrofit2.http.HTTP
    request: {method: "{method}", path: "{path~holes}", base: "{@base}"}
  - call: "**.create"
    if: "{0:classes|type:classes}"
    gives: "{0:classes:instance|type:instance}"
  - call: "**.HttpClient.get|post|put|patch|delete"
    if: "{0:text|urlString:text}"
    request: {method: "{$name}", path: "{0:text|urlString}", base: "{@base}"}
rewrites:
  holes: [['\{[^}]*\}', "\0"]]
examples:
  - |
    screen LampScreen
    endpoint GET /v1/lamps
    endpoint PUT /v1/lamps/{id}
    endpoint DELETE /v1/lamps/{id}
    endpoint GET /v1/bulbs/{id}
    calls LampScreen -> GET /v1/lamps
    calls LampScreen -> PUT /v1/lamps/{id}
    calls LampScreen -> GET /v1/bulbs/{id}
    -- server/app.js --
    const app = require("express")();
    app.get("/v1/lamps", () => {}).put("/v1/lamps/:id", () => {});
    app.delete("/v1/lamps/:id", () => {}).get("/v1/bulbs/:id", () => {});
    -- android/Api.kt --
    package shop.data
    import io.ktor.client.HttpClient
    import retrofit2.http.*
    interface Api {
      @GET("lamps") suspend fun all(): List<Lamp>
      @PUT("lamps/{lamp}") suspend fun change(@Path("lamp") id: Int)
      @DELETE("lamps/{lamp}") suspend fun remove(@Path("lamp") id: Int)
    }
    object Network {
      val api by lazy { Retrofit.Builder().build().create(Api::class.java) }
    }
    class ChangeLamp(private val api: Api) {
      suspend operator fun invoke(id: Int) = api.change(id)
    }
    suspend fun HttpClient.bulb(id: Int) = this.get("bulbs/$id")
    -- android/Lamps.kt --
    package shop.ui
    import androidx.compose.runtime.Composable
    import shop.data.*
    class LampModel @Inject constructor(val change: ChangeLamp, val client: HttpClient) : ViewModel() {
      init {
        viewModelScope.launch { Network.api.all() }
      }
      fun save() = launch { change(1); client.bulb(1) }
      fun remove() = Network.api.remove(1)
    }
    @Composable
    fun LampScreen(model: LampModel = hiltViewModel()) {
      with(model) { Button(onClick = { save() }) {} }
    }
