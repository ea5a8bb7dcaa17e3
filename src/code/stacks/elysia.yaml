name: Elysia
languages: [TypeScript]
finds: [endpoints]
packages: [elysia, "@elysiajs/eden"]
rules:
  - call: [elysia, elysia.Elysia]
    is: elysia.App
    router: "{0.prefix}"
  - type: elysia.Elysia
    is: elysia.App
  - call: elysia.App.use
    is: elysia.App
    mount: {routers: "{0:routers}"}
    inside: "{0:code}"
  - call: elysia.App.group|guard
    is: elysia.App
    router: "{0:text}"
    inside: "{$last:code}"
    gives: "{$self}"
  - call: elysia.App.get|post|put|patch|delete|all
    is: elysia.App
    route: {unless: "{0:has('*')}", method: "{$name}", path: "{0}", code: "{1}"}
  - call: elysia.App.on*|derive|resolve|decorate|state|model|macro|error|as|ws|mount|listen
    is: elysia.App
    uses: []

  # Eden spells a path as members, and a parameter as a call between them.
  - call: "@elysiajs.eden.treaty|edenTreaty"
    is: elysia.Client
  - call: elysia.Client.**.get|post|put|patch|delete
    is: elysia.Result
    request: {method: "{$name}", path: "{@before?}/{$1~path}", base: "{@base}"}
  - call: elysia.Client.**
    is: elysia.Client
    set: {before: "{@before?}/{$1~path}/{$name~any}"}
rewrites:
  path: [['(^|\.)index$', ""], ['\.', "/"]]
  any: [['.+', "\0"]]
examples:
  - |
    screen /
    endpoint GET /api/lamps
    endpoint PUT /api/lamps/{id}/bulb
    endpoint GET /api/health
    calls / -> PUT /api/lamps/{id}/bulb
    -- package.json --
    {"dependencies": {"next": "15", "elysia": "1"}}
    -- server.ts --
    import { Elysia } from "elysia";
    const lamps = new Elysia({ prefix: "/lamps" }).derive(() => ({})).get("/", () => [], {})
      .group("/:id", (app) => app.put("/bulb", () => {}));
    new Elysia({ prefix: "/api" }).use(lamps).get("/health", "well");
    -- app/page.tsx --
    import { treaty } from "@elysiajs/eden";
    export default function Home({ id }) { treaty(origin).api.lamps({ id }).bulb.put({}); }
