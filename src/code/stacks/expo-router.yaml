name: Expo Router
languages: [TypeScript]
finds: [screens]
packages: [expo-router]
platforms: [ios, android]
rules:
  # The root may be set to another folder, which then has the root layout.
  - file: '^([\w-]+/)app/'
    unless: "{$1~layout:exists}"
  - file: '^(?:[\w-]+/)??app/(.*)\+api\.[jt]sx?$'
    route: {each: [GET, POST, PUT, PATCH, DELETE], method: "{$it}", path: "{$1~route}", code: "{$self[$it]}"}
  - file: '^(?:[\w-]+/)??app/(?:.*/)?(?:[_+]|components/)'
  # A platform's variant is one more place of the same screen.
  - file: '^(?:[\w-]+/)??app/(.*?)(?:\.(?:ios|android|native|web))?\.(?:[jt]sx|js)$'
    screen: {path: "{$1~route}", code: "{$self.default}"}
rewrites:
  layout: [['/$', /app/_layout.], ['^(src|app)/.*', $1/]]
  route: [['\([^/]*\)', ""], ['(^|/)index$', ""]]
examples:
  - |
    screen /
    screen /lamps/{id}
    endpoint GET /stock
    calls / -> GET /stock
    -- package.json --
    {"dependencies": {"expo-router": "5"}}
    -- app/(tabs)/_layout.tsx --
    export default function Tabs() {}
    -- app/(tabs)/index.tsx --
    export default function Home() { fetch("/stock"); }
    -- app/lamps/[id].tsx --
    export default function Lamp() {}
    -- app/lamps/[id].web.tsx --
    export default function Lamp() {}
    -- app/+not-found.tsx --
    export default function Missing() {}
    -- app/stock+api.ts --
    export function GET() {}
  - |
    screen /lamps
    -- package.json --
    {"dependencies": {"expo-router": "1"}}
    -- client/app/_layout.tsx --
    export default function Root() {}
    -- client/app/lamps.tsx --
    export default function Lamps() {}
    -- components/app/Bar.tsx --
    export default function Bar() {}
