name: Vue Router
languages: [TypeScript]
finds: [screens]
packages: [vue-router]
platforms: [web]
has_absolute_routes: true
rules:
  - call: [vue-router, vue-router.createRouter]
    is: vue-router.Router
    mount: {routers: "{0.routes:as('vue-router.Route')}"}
  - call: vue-router.Router|useRouter.addRoute|addRoutes
    mount: {routers: "{$last:as('vue-router.Route')}"}
  # A route with children is their layout, unless it has a name to go to and shows by itself.
  - call: vue-router.Route
    if: ["{0.name}", "{0.children}"]
    unless: ["{0.redirect}", "{0.children:nested('path'):has('')}", "{0.children:nested('path'):has(0.path)}"]
    router: "{0.path}"
    mount: {routers: "{0.children:as('vue-router.Route')}"}
    screen: {code: "{0.component:component|0.components.default:component}"}
  - call: vue-router.Route
    router: "{0.path}"
    mount: {routers: "{0.children:as('vue-router.Route')}"}
    screen:
      unless: ["{0.children:as('vue-router.Route'):routers}", "{0.redirect}"]
      code: "{0.component:component|0.components.default:component}"
examples:
  - |
    screen /lamps
    screen /lamps/{id}
    screen /cart
    screen /staff/rota
    screen /offers
    screen /bulbs
    screen /bulbs/new
    screen /{missing...}
    -- package.json --
    {"dependencies": {"vue": "3", "vue-router": "4"}}
    -- src/Page.vue --
    <template><p /></template>
    -- src/router.js --
    import { createRouter } from "vue-router";
    const page = () => import("@/Page.vue");
    const below = (start, all) => all.map((it) => { it.path = start + it.path; return it; });
    const routes = [
      ...below("/staff/", [{ path: "rota", component: page }]),
      { path: "/", redirect: "/lamps" },
      { path: "/lamps", component: page, children: [
        { path: "", component: page }, { path: ":id(\\d+)", component: page }, { path: "/cart", component: page },
      ] },
      { path: "/bulbs", name: "bulbs", component: page, children: [{ path: "new", component: page }] },
      { path: "/:missing(.*)*", component: page },
    ];
    if (hasOffers) routes.push({ path: "/offers", component: page });
    export default createRouter({ routes });
