name: Remix and flat routes
languages: [TypeScript]
finds: [screens, endpoints]
packages: ["@remix-run/dev", "@react-router/fs-routes", remix-flat-routes, react-router-auto-routes]
platforms: [web]
rules:
  # A last part that starts with an underscore makes a layout, unless it is the index.
  - file: '^app/routes/(?:.*[./])?_(?:[^i./]|i[^n./])[^./]*(?:/route|/index)?\.\w+$'
  - file: '\.(?:server|client)\.\w+$'
  # A folder that ends with a plus groups routes. Any other is one route, and the files that it uses.
  - file: '^app/routes/((?:[^/]*\+/)*[^/]*?)(?:/(?:route|index|_index))?\.(?:[jt]sx?|mdx?)$'
    screen:
      if: "{$self.default}"
      path: "{$1~route}"
      code: "{$self}"
      also: ["{$self.loader}", "{$self.clientLoader}", "{$self.action}", "{$self.clientAction}"]
    route:
      - {unless: "{$self.default}", method: GET, path: "{$1~route}", code: "{$self.loader}"}
      - {unless: "{$self.default}", method: "{$self.action:checked} | POST", path: "{$1~route}", code: "{$self.action}"}
rewrites:
  # Brackets keep a dot or an underscore from meaning anything.
  route:
    - ['\[([^\]]*)\.([^\]]*)\]', "[$1\t$2]"]
    - ['\+/|\.', "/"]
    - ['(^|/)(_[^/]*|index$)', ""]
    - ['_(/|$)', "/"]
    - ['[\[\]()]', ""]
    - ['\t', "."]
    - ['\$$', "*"]
    - ['\$', ":"]
examples:
  - |
    screen /
    screen /lamps/{id}/edit
    screen /stock
    endpoint GET /feed.xml
    -- package.json --
    {"devDependencies": {"@remix-run/dev": "2"}}
    -- app/routes/_index.tsx --
    export default function Home() {}
    -- app/routes/_shop.tsx --
    export default function Frame() {}
    -- app/routes/_shop.lamps_.$id.edit/route.tsx --
    export default function Edit() {}
    -- app/routes/_shop.lamps_.$id.edit/Form.tsx --
    export default function Form() {}
    -- app/routes/stock+/_layout.tsx --
    export default function Frame() {}
    -- app/routes/stock+/index.tsx --
    export default function Stock() {}
    -- app/routes/feed[.]xml.ts --
    export const loader = () => {};
