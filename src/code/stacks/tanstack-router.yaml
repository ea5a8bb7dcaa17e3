name: TanStack Router
languages: [TypeScript]
finds: [screens]
packages: ["@tanstack/react-router", "@tanstack/solid-router"]
platforms: [web]
rules:
  - call: "@tanstack.*.createFileRoute|createLazyFileRoute"
    is: tanstack.FileRoute
    set: {path: "{0}"}
  # A route whose last part is a group or starts with an underscore is a layout, and one with an outlet may be.
  - call: tanstack.FileRoute
    is: tanstack.Route
    screen:
      - unless:
          - "{@path~layout:has('layout')}"
          - "{0.component:component:callee('Outlet')}"
          # One with an index route is its layout, wherever the outlet is.
          - "{$file~index:exists|$file~flat_index:exists}"
        path: "{@path~route}"
        code: "{0.component:component}"
        also: "{0.loader}"
      # A menu of its children is no content of its own.
      - if: "{0.component:component:callee('Outlet')}"
        unless:
          - "{@path~layout:has('layout')}"
          - "{0.component:component:callee('*Sidebar*|*Tabs|*Nav|*Navigation|useLocation|useMatchRoute')}"
        is_layout: true
        path: "{@path~route}"
        code: "{0.component:component}"
        also: "{0.loader}"
    route:
      each: [GET, POST, PUT, PATCH, DELETE]
      method: "{$it}"
      path: "{@path~route}"
      code: "{0.server.handlers[$it]}"
  - call: ["@tanstack.*.createRootRoute|createRootRouteWithContext|RootRoute", "@tanstack.*-router.createRoute|Route"]
    is: tanstack.Route
    router: "{0.path~route}"
    set: {path: "{0.path}"}
    screen: {if: "{0.path}", code: "{0.component:component}", also: "{0.loader}"}
  - call: tanstack.Route.update
    is: tanstack.Route
    screen: {if: "{@path}", code: "{0.component:component}"}
  - call: tanstack.Route.addChildren
    is: tanstack.Route
    mount: {routers: "{0:routers|0:values}"}
  - call: "@tanstack.*.lazyRouteComponent"
    gives: "{0()[1]|0()}"
  - call: "@tanstack.*.createServerFn.**.handler"
    gives: "{0}"
rewrites:
  layout: [['^(.*/)?(_[^/]*|\([^/]*\))$', layout]]
  index: [['(/route)?(\.lazy)?\.\w+$', /index.]]
  flat_index: [['(\.route)?(\.lazy)?\.\w+$', .index.]]
  route: [['/_[^/]*|/\([^/]*\)', ""], ['_(/|$)', "/"], ['\$$', "*"], ['\{-?\$(\w+)\}|\$(\w+)', ":$1$2"]]
examples:
  - |
    screen /lamps/{id}/edit
    screen /stock
    screen /stock/{code}
    endpoint GET /api/lamps
    calls /lamps/{id}/edit -> GET /api/lamps
    -- package.json --
    {"dependencies": {"@tanstack/react-router": "1"}}
    -- src/routes.tsx --
    import { createFileRoute, createRootRoute, createRoute, Outlet } from "@tanstack/react-router";
    const Page = () => <p />;
    createFileRoute("/_shop")({ component: Page });
    createFileRoute("/_shop/lamps_/$id/edit")({ component: Page, loader: () => fetch("/api/lamps") });
    function Frame() { return <main><Outlet /></main>; }
    createFileRoute("/_shop/staff")({ component: Frame });
    createFileRoute("/api/lamps")({ server: { handlers: { GET: () => [] } } });
    const root = createRootRoute({ component: Page });
    const stock = createRoute({ getParentRoute: () => root, path: "stock", component: Page });
    const item = createRoute({ getParentRoute: () => stock, path: "/$code", component: Page });
    root.addChildren([stock.addChildren([item])]);
  - |
    screen /lamps
    screen /lamps/{id}
    screen /bulbs
    endpoint GET /api/lamps
    calls /lamps -> GET /api/lamps
    -- package.json --
    {"dependencies": {"@tanstack/react-router": "1"}}
    -- src/routes.tsx --
    import { createFileRoute, Outlet, redirect } from "@tanstack/react-router";
    const Page = () => <p />;
    function List() { fetch("/api/lamps"); return <main><h1>Stock</h1><Outlet /></main>; }
    function Menu() { return <main><ShopTabs /><Outlet /></main>; }
    createFileRoute("/api/lamps")({ server: { handlers: { GET: () => [] } } });
    createFileRoute("/lamps")({ component: List });
    createFileRoute("/lamps/$id")({ component: Page });
    createFileRoute("/bulbs")({ component: List });
    createFileRoute("/bulbs/")({ component: Page });
    createFileRoute("/shades")({ component: List });
    createFileRoute("/shades/")({ beforeLoad: () => redirect({ to: "/lamps" }) });
    createFileRoute("/shop")({ component: Menu });
  - |
    screen /lamps
    endpoint GET /api/me
    -- package.json --
    {"dependencies": {"@tanstack/react-router": "1", "express": "1"}}
    -- server.js --
    const app = require("express")();
    app.get("/api/me", () => {});
    -- src/routes/(shop)/route.tsx --
    import { createFileRoute } from "@tanstack/react-router";
    createFileRoute("/(shop)")({ component: () => <p>Shop</p> });
    -- src/routes/lamps.tsx --
    import { createFileRoute } from "@tanstack/react-router";
    function Frame() { fetch("/api/me"); return <p>Lamps</p>; }
    createFileRoute("/lamps")({ component: Frame });
    -- src/routes/lamps/index.tsx --
    import { createFileRoute } from "@tanstack/react-router";
    function Lamps() { return <p>All lamps</p>; }
    createFileRoute("/lamps/")({ component: Lamps });
