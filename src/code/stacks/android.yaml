name: Android's activities and fragments
languages: [Kotlin, Java]
finds: [screens]
packages: [androidx.appcompat, androidx.fragment, android.support]
platforms: [android]
rules:
  # One that shows Compose's screens, or only holds fragments, sets up no view of its own.
  - base: "android*.**.Activity|AppCompatActivity|FragmentActivity|ComponentActivity"
    if: ["{$target:name~concrete:nonempty}", "{$target:callee('setContentView')}"]
    screen: &screen {name: "{$target:name}", code: "{$target}", also: "{$target:methods}"}
  - base: "android*.**.Fragment|ListFragment|PreferenceFragment*"
    if: "{$target:name~concrete:nonempty}"
    screen: *screen
  - call: "**.viewModels|viewModel"
    if: "{type:classes}"
    uses: "{type.init}"
    gives: "{type:instance}"
  - call: "**.ViewModelProvider*.**.get"
    gives: "{0:classes:instance}"
rewrites:
  concrete: [['^(Base|Abstract).*|.*Base(Activity|Fragment)$', ""]]
examples:
  - |
    screen LampActivity
    screen BulbFragment
    endpoint GET /lamps
    endpoint GET /bulbs
    calls LampActivity -> GET /lamps
    calls BulbFragment -> GET /bulbs
    -- server/app.js --
    require("express")().get("/lamps", () => {}).get("/bulbs", () => {});
    -- android/Lamps.kt --
    import androidx.appcompat.app.AppCompatActivity
    import androidx.fragment.app.Fragment
    import retrofit2.http.GET
    interface Api {
      @GET("lamps") fun lamps()
      @GET("bulbs") fun bulbs()
    }
    class Bulbs(val api: Api) { fun load() { api.bulbs() } }
    abstract class BaseActivity : AppCompatActivity() {}
    class LampActivity : BaseActivity() {
      lateinit var api: Api
      override fun onCreate() {
        setContentView(view)
        api.lamps()
        show(BulbFragment())
      }
    }
    class BulbFragment : Fragment() {
      private val model: Bulbs by viewModels()
      override fun onResume() { model.load() }
    }
