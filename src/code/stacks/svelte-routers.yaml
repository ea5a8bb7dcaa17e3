name: Svelte's routers
languages: [TypeScript]
finds: [screens]
packages: [svelte-spa-router, svelte-routing, svelte-navigator]
platforms: [web]
rules:
  - call: svelte-spa-router.**.wrap
    gives: "{0.component|0.asyncComponent}"
  - call: svelte-spa-router
    screen: {each: "{0.routes:keys}", prefix: "{0.prefix:text}", path: "{$it}", code: "{0.routes[$it]:component}"}
    uses: []
  - call: svelte-routing|svelte-navigator.Route
    screen: {path: "{0.path}", code: "{0.component:component}"}
examples:
  - |
    screen /
    screen /lamps/{id}
    endpoint GET /api/lamps/{id}
    calls /lamps/{id} -> GET /api/lamps/{id}
    -- package.json --
    {"dependencies": {"svelte-spa-router": "4", "express": "4"}}
    -- server.js --
    require("express")().get("/api/lamps/:id", () => {});
    -- Home.svelte --
    <p>Hello</p>
    -- Lamp.svelte --
    <script>fetch(`/api/lamps/${params.id}`);</script>
    -- App.svelte --
    <script>
      import Router from "svelte-spa-router";
      import { wrap } from "svelte-spa-router/wrap";
      import Home from "./Home.svelte";
      const routes = { "/": Home, "/lamps/:id": wrap({ asyncComponent: () => import("./Lamp.svelte") }) };
    </script>
    <Router {routes} />
