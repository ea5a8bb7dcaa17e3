name: React Router's framework mode
languages: [TypeScript]
finds: [screens, endpoints]
packages: ["@react-router/dev"]
platforms: [web]
rules:
  - call: "@react-router.dev.routes.prefix|layout"
    router: "{0~prefix}"
    mount: {routers: "{$last}"}
  # A route with children is their layout, and a module without a component is a resource.
  - call: "@react-router.dev.routes.route|index"
    router: "{0~prefix}"
    set: {module: "{1:text~relative:import|0~relative:import}"}
    mount: {routers: "{$last:routers}"}
    screen:
      if: "{@module.default}"
      unless: "{$last:routers}"
      code: "{@module}"
      also: ["{@module.loader}", "{@module.clientLoader}", "{@module.action}", "{@module.clientAction}"]
    route:
      - {unless: "{@module.default}", method: GET, code: "{@module.loader}"}
      - {unless: "{@module.default}", method: "{@module.action:checked} | POST", code: "{@module.action}"}
rewrites:
  prefix: [['.*\.([jt]sx?|mdx?)$', ""]]
  relative: [['^', "./"]]
examples:
  - |
    screen /
    screen /shop/lamps/{id}
    endpoint GET /feed.xml
    endpoint POST /feed.xml
    calls / -> GET /feed.xml
    -- package.json --
    {"devDependencies": {"@react-router/dev": "7"}}
    -- app/routes.ts --
    import { index, layout, prefix, route } from "@react-router/dev/routes";
    export default [
      layout("frame.tsx", [index("./home.tsx"), ...prefix("shop", [route("lamps", "frame.tsx", [route("/:id", "lamp.tsx")])])]),
      route("feed.xml", "feed.ts"),
    ];
    -- app/frame.tsx --
    export default function Frame() {}
    -- app/home.tsx --
    export const clientLoader = () => fetch("/feed.xml");
    export default function Home() {}
    -- app/lamp.tsx --
    export default function Lamp() {}
    -- app/feed.ts --
    export const loader = () => {}, action = () => {};
