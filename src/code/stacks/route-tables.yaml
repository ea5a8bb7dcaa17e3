name: Tables of routes
languages: [TypeScript]
finds: [screens]
platforms: [web]
has_absolute_routes: true
stray_routes: table.Row
rules:
  # A route with children is their layout.
  - call: table.Row
    router: "{0.path}"
    set: {children: "{0.children:as('table.Row')|0.routes:as('table.Row')}"}
    mount: {routers: "{@children}"}
    screen:
      if: "{0.path|0.index}"
      unless: ["{@children:routers}", "{0.redirect|0.meta.redirect}", "{0.path:has('/404')}"]
      code: "{0.element:component|0.component:component|0.Component:component|0.page:component|0.Page:component|0.view:component|0.View:component|0.screen:component}"
      also: "{0.loader}"
examples:
  - |
    screen /
    screen /lamps/{id}
    screen /cart
    endpoint GET /api/lamps
    calls /lamps/{id} -> GET /api/lamps
    -- package.json --
    {"dependencies": {"react": "19", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {});
    -- src/pages/Frame.jsx --
    export default function Frame() { return <p />; }
    -- src/pages/Lamp/index.jsx --
    export default function Lamp() { fetch("/api/lamps"); return <p />; }
    -- src/routes.jsx --
    import { arrange } from "somewhere";
    const Home = () => <p />, Cart = () => <p />;
    export const menu = [{ path: "/help", icon: Home }, { path: "/terms", page: "Our terms" }];
    export default arrange([
      { path: "/", page: "pages/Frame", routes: [{ index: true, view: Home }, { path: "lamps/:id", page: "./Lamp" }] },
      { path: "/cart", component: Cart },
    ]);
  - |
    screen /lamps
    screen /cart
    endpoint GET /api/lamps
    calls /lamps -> GET /api/lamps
    -- package.json --
    {"dependencies": {"vue": "3", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {});
    -- src/routes.js --
    export const routes = [
      { path: "/lamps", screen: "Lamps" }, { path: "/cart", screen: "Cart" }, { path: "/404", screen: "Cart" },
      { path: "/terms", screen: "Terms" },
    ];
    -- src/Lamps.vue --
    <script setup>fetch("/api/lamps");</script>
    -- src/Cart.vue --
    <template><p /></template>
    -- src/App.vue --
    <template>
      <LampsScreen v-if="screen === 'Lamps'" /> <CartScreen v-show="isShown('Cart')" />
      <LampsScreen v-if="screen !== 'Terms'" /> <Badge v-if="screen === 'Lamps'" />
    </template>
    <script setup>
    import LampsScreen from "./Lamps.vue";
    import CartScreen from "./Cart.vue";
    </script>
  - |
    screen /lamps
    screen /cart
    -- package.json --
    {"dependencies": {"react": "19"}}
    -- src/App.jsx --
    const routes = [{ path: "/lamps", view: "lamps" }, { path: "/cart", view: "cart" }];
    const LampsPage = () => <p />, CartPage = () => <p />;
    export function App({ view }) {
      switch (view) { case "lamps": return <LampsPage />; case "cart": return <CartPage />; }
    }
