name: SvelteKit
languages: [TypeScript]
finds: [screens, endpoints]
packages: ["@sveltejs/kit"]
platforms: [web]
aliases: {$lib: [src/lib]}
rules:
  - file: '^src/routes/(.*?)/?\+page(?:@[^/]*)?\.svelte$'
    screen:
      path: "{$1~route}"
      code: "{$self}"
      also: ["{'./+page':import.load}", "{'./+page.server':import.load}", "{'./+page.server':import.actions:values}"]
  - file: '^src/routes/(.*?)/?\+server\.[jt]s$'
    route:
      - {each: [GET, POST, PUT, PATCH, DELETE], method: "{$it}", path: "{$1~route}", code: "{$self[$it]}"}
      - {path: "{$1~route}", code: "{$self.fallback}"}
  - call: "@sveltejs.kit.**.fetch"
    request: {method: "{1.method} | GET", path: "{0}"}
  - call: $app.paths.resolve|resolveRoute
    gives: "{0~route}"
  - call: [$state, $state.raw, $bindable]
    gives: "{0:code}"
  - call: $derived
    gives: "{0}"
  - call: $derived.by
    uses: "{0}"
    gives: "{0()}"
  - call: svelte.setContext
    keep: {name: "{0}", value: "{1}"}
    gives: "{1}"
  - call: svelte.getContext
    gives: "{0:kept}"
rewrites:
  route: [['\([^/]*\)/?', ""]]
examples:
  - |
    screen /lamps/{id}
    endpoint GET /api/lamps/{id}
    endpoint PUT /api/lamps/{id}
    endpoint DELETE /api/lamps/{id}
    table bulbs
    calls /lamps/{id} -> GET /api/lamps/{id}
    calls /lamps/{id} -> DELETE /api/lamps/{id}
    displays /lamps/{id} -> bulbs
    -- package.json --
    {"devDependencies": {"@sveltejs/kit": "2"}}
    -- schema.sql --
    create table bulbs (id int);
    -- src/routes/api/lamps/[id=integer]/+server.ts --
    export const GET = () => {}, PUT = () => {}, DELETE = () => {};
    -- src/lib/Remove.svelte --
    <script>
      export let path = "";
    </script>
    <button on:click={() => fetch(path, { method: "DELETE" })}>Remove</button>
    -- src/routes/(shop)/+layout.svelte --
    <script>fetch("/api/lamps/1", { method: "PUT" });</script>
    -- src/routes/(shop)/lamps/[id]/+page.svelte --
    <script>import Remove from "$lib/Remove.svelte";</script>
    <Remove path={`/api/lamps/${data.id}`} />
    -- src/routes/(shop)/lamps/[id]/+page.ts --
    export const load = ({ fetch, params }) => fetch(`/api/lamps/${params.id}`);
    -- src/routes/(shop)/lamps/[id]/+page.server.ts --
    export const actions = { default: () => pool.query("delete from bulbs") };
