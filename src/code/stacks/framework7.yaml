name: Framework7
languages: [TypeScript]
finds: [screens]
packages: [framework7, framework7-vue, framework7-react, framework7-svelte]
platforms: [web]
stray_routes: framework7.Route
rules:
  # A route shows by itself, and those within it only continue its path.
  - call: framework7.Route
    router: "{0.path}"
    mount: {routers: ["{0.routes:as('framework7.Route')}", "{0.detailRoutes:as('framework7.Route')}"]}
    screen:
      unless: "{0.redirect}"
      code: "{0.component:component|0.asyncComponent:component|0.async:component|0.popup.component:component}"
examples:
  - |
    screen /lamps
    screen /lamps/{id}
    screen /cart
    endpoint GET /api/lamps
    calls /cart -> GET /api/lamps
    -- package.json --
    {"dependencies": {"framework7": "8", "vue": "3", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {});
    -- src/Lamps.vue --
    <template><p /></template>
    -- src/Cart.vue --
    <script setup>fetch("/api/lamps");</script>
    -- src/routes.js --
    import Lamps from "./Lamps.vue";
    import Cart from "./Cart.vue";
    const later = (component) => ({ resolve }) => resolve({ component });
    export default [
      { path: "/lamps/", component: Lamps, routes: [{ path: "/:id/", asyncComponent: () => import("./Lamps.vue") }] },
      { path: "/cart/", async: later(Cart) },
      { path: "/old/", redirect: "/cart/" },
    ];
