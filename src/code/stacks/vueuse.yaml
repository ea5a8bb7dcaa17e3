name: VueUse
languages: [TypeScript]
finds: [requests]
packages: ["@vueuse/core", "@vueuse/integrations"]
rules:
  - call: "**.createSharedComposable|createGlobalState"
    gives: "{0:code():returning}"
  - call: "@vueuse.core.createFetch"
    is: vueuse.fetch
    set: {base: "{0.baseUrl}"}
  - call: [vueuse.fetch, "@vueuse.core.useFetch"]
    is: vueuse.response
    request: {method: &method "{$chain:keys~verb:nonempty|1.method} | GET", path: "{0:code()|0}", base: "{@base}"}
  # Such a client is often kept in a reference.
  - call: "**.value"
    if: ["{0:text}", "{$chain:keys~ours:nonempty}"]
    request: {method: *method, path: "{0}", base: "{@base}", is_guess: true}
  - call: "@vueuse.integrations.**.useAxios"
    request: {method: "{1.method} | GET", path: "{0:text}", base: "{$last.@base}"}
rewrites:
  verb: [['^(?:(get|post|put|patch|delete)$)?.*', $1]]
  ours: [['^(?:(get|post|put|patch|delete|json)$)?.*', $1]]
examples:
  - |
    screen /
    endpoint GET /api/lamps
    endpoint POST /api/lamps
    endpoint PUT /api/lamps
    endpoint GET /api/bulbs
    calls / -> POST /api/lamps
    calls / -> GET /api/bulbs
    -- package.json --
    {"dependencies": {"vue-router": "4", "@vueuse/core": "12", "express": "4"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {}).post("/api/lamps", () => {}).put("/api/lamps", () => {}).get("/api/bulbs", () => {});
    -- Home.vue --
    <script setup>
    import { createFetch } from "@vueuse/core";
    const send = createFetch({ baseUrl: "/api" }), later = ref(null);
    send("lamps").post({}).json();
    later.value("bulbs").json();
    </script>
    -- router.js --
    import { createRouter } from "vue-router";
    createRouter({ routes: [{ path: "/", component: () => import("./Home.vue") }] });
