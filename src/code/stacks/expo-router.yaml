name: Expo Router
languages: [TypeScript]
finds: [screens]
packages: [expo-router]
platforms: [ios, android]
rules:
  - file: '^(?:src/)?app/(.*)\+api\.[jt]sx?$'
    route: {each: [GET, POST, PUT, PATCH, DELETE], method: "{$it}", path: "{$1~route}", code: "{$self[$it]}"}
  - file: '^(?:src/)?app/(?:.*/)?(?:[_+]|components/)'
  # A platform's variant is one more place of the same screen.
  - file: '^(?:src/)?app/(.*?)(?:\.(?:ios|android|native|web))?\.(?:[jt]sx|js)$'
    screen: {path: "{$1~route}", code: "{$self.default}"}
rewrites:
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
