name: Nuxt
languages: [TypeScript]
finds: [screens, endpoints]
packages: [nuxt, nuxt3, nuxt-edge]
platforms: [web]
# A component's name starts with its folders, unless it repeats them.
globals:
  - '^(?:app/|src/)?components/(?:global/)?(.*?)([^/.]+)(?:/index)?(?:\.client|\.server)?\.vue$'
  - '^(?:app/|src/)?components/(.*/)[^/]+/([^/.]+)\.vue$'
  - '^(?:app/|src/|server/|shared/)?(?:composables|utils|stores)/(?:.*/)?([^/.]+)\.[jt]s$'
rules:
  - file: '^(?:app/|src/)?pages/(?:.*/)?(?:components/|-)'
  - file: '^(?:app/|src/)?pages/(.*?)(?:\.client|\.server)?\.vue$'
    screen: {path: "{$1~nested~route}", code: "{$self}"}
  - file: '^(?:src/)?server/(?:routes/|(api/))((?:[^_][^/]*/)*?[^_/][^/]*?)(?:\.(get|post|put|patch|delete|head|options))?\.[jt]s$'
    route: {method: "{$3:has($3~method)|$self:checked}", path: "{$1}{$2~route}", code: "{$self.default}"}
  - call: [useFetch, useLazyFetch, "#app|#imports.useFetch|useLazyFetch", "nuxt.app.useFetch|useLazyFetch"]
    request: {method: "{1.method} | GET", path: "{0:code()|0}", base: "{1.baseURL} | /"}
  - call: useRequestFetch
    is: ofetch
  # A plugin is usually named after what it provides.
  - call: [defineNuxtPlugin, "#app|#imports.defineNuxtPlugin"]
    gives: "{0.setup|0}"
  - call: "useNuxtApp.$*"
    if: "{$1~plugin:import.default().provide[$1]}"
    gives: "{$1~plugin:import.default().provide[$1]:called}"
  - call: "useNuxtApp.$*.*"
    if: "{$1~plugin:import.default().provide[$1][$2]}"
    gives: "{$1~plugin:import.default().provide[$1][$2]:called}"
  - call: "useNuxtApp.$*.*.*"
    if: "{$1~plugin:import.default().provide[$1][$2][$3]}"
    gives: "{$1~plugin:import.default().provide[$1][$2][$3]:called}"
rewrites:
  plugin: [['^', "~/plugins/"]]
  # The pages in a folder `index` are the children of the page `index`.
  nested: [['(^|/)(?:index/)+', $1]]
  # Nuxt 2 writes a parameter as `_id`.
  route: [['\([^/]*\)', ""], ['(^|/)index$', ""], ['(^|/)_$', "/*"], ['(^|/)_', "/:"]]
  method: [['^$', "none"]]
examples:
  - |
    screen /
    screen /lamps/{id}
    screen /bulbs/{code}
    screen /bulbs/{code}/edit
    endpoint GET /api/lamps/{id}
    endpoint DELETE /api/lamps/{id}
    endpoint ALL /feed
    calls /lamps/{id} -> GET /api/lamps/{id}
    calls /bulbs/{code} -> ALL /feed
    calls / -> DELETE /api/lamps/{id}
    -- package.json --
    {"devDependencies": {"nuxt": "3"}}
    -- server/api/lamps/[id].get.ts --
    export default defineEventHandler(() => {});
    -- server/api/lamps/[id].delete.ts --
    export default defineEventHandler(() => {});
    -- server/routes/feed.ts --
    export default defineEventHandler(() => {});
    -- server/middleware/session.ts --
    export default defineEventHandler(() => {});
    -- composables/lamps.ts --
    export const useLamps = () => ({ remove: (id) => $fetch(`/api/lamps/${id}`, { method: "DELETE" }) });
    -- components/lamp/Row.vue --
    <script setup>const { remove } = useLamps();</script>
    <template><button @click="remove(1)" /></template>
    -- pages/index.vue --
    <template><LazyLampRow /></template>
    -- pages/lamps/[id].vue --
    <script setup>useFetch(() => `/api/lamps/${useRoute().params.id}`);</script>
    -- plugins/backend.ts --
    export default defineNuxtPlugin(() => ({ provide: { backend: $fetch.create({}) } }));
    -- pages/bulbs/_code/index.vue --
    <script setup>useNuxtApp().$backend("/feed");</script>
    -- pages/bulbs/_code/index/edit.vue --
    <template><form /></template>
