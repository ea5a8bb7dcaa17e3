name: Automatic imports
languages: [TypeScript]
finds: [requests]
packages: [unplugin-auto-import]
globals: ['^src/(?:apis?|composables|hooks|services|stores?|utils)/(?:.*/)?([^/.]+)\.[jt]s$']
rules:
  - call: [createSharedComposable, createGlobalState]
    gives: "{0}"
examples:
  - |
    screen /lamps
    endpoint GET /api/lamps
    endpoint DELETE /api/lamps
    calls /lamps -> GET /api/lamps
    -- package.json --
    {"dependencies": {"unplugin-auto-import": "19", "unplugin-vue-router": "0.12", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {}).delete("/api/lamps", () => {});
    -- src/api/lamps.ts --
    export const lamps = { all: () => fetch("/api/lamps"), clear: () => fetch("/api/lamps", { method: "DELETE" }) };
    -- src/hooks/stock.ts --
    export const useStock = createSharedComposable(() => ({ load: () => lamps.all(), clear: () => lamps.clear() }));
    -- src/pages/index/lamps.vue --
    <script setup>useStock().load();</script>
