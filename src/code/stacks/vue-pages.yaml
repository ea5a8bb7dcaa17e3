name: Vue's routing by files
languages: [TypeScript]
finds: [screens]
packages: [unplugin-vue-router, vite-plugin-pages]
platforms: [web]
rules:
  - file: '^src/pages/(?:.*/)?components/'
  - file: '^src/pages/(.*)\.vue$'
    screen: {path: "{$1~nested~route}", code: "{$self}"}
rewrites:
  # The pages in a folder `index` are the children of the page `index`.
  nested: [['(^|/)(?:index/)+', $1]]
  route: [['\([^/]*\)', ""], ['(^|/)index$', ""], ['([\w\]])\.([\w\[])', "$1/$2"]]
examples:
  - |
    screen /
    screen /lamps/{id}/edit
    -- package.json --
    {"devDependencies": {"unplugin-vue-router": "0.12"}}
    -- src/pages/index.vue --
    <template><p /></template>
    -- src/pages/lamps/[id].edit.vue --
    <template><p /></template>
    -- src/pages/lamps/components/Row.vue --
    <template><p /></template>
