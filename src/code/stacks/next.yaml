name: Next.js
languages: [TypeScript]
finds: [screens, endpoints]
packages: [next]
platforms: [web]
rules:
  # Private folders aren't routed, and slots and intercepting routes are parts of another page.
  - file: '^(?:src/)?app/(?:.*/)?(?:_|@|\(\.)'
  - file: '^(?:src/)?app/(.*?)/?\bpage\.\w+$'
    screen: {path: "{$1~route}", code: "{$self}"}
  - file: '^(?:src/)?app/(.*?)/?\broute\.\w+$'
    route: {each: [GET, POST, PUT, PATCH, DELETE], method: "{$it}", path: "{$1~route}", code: "{$self[$it]}"}
  - file: '^(?:src/)?pages/(?:(?:.*/)?_|404\.|500\.|.*\.(?:xml|txt)\.)'
  - file: '^(?:src/)?pages/(api/.*?)(?:\.(?:page|api|route))?\.\w+$'
    route: {method: "{$self:checked}", path: "{$1~route}", code: "{$self.default}"}
  - file: '^(?:src/)?pages/(.*?)(?:\.page)?\.\w+$'
    if: "{$self.default}"
    screen: {path: "{$1~route}", code: "{$self}", also: ["{$self.getServerSideProps}", "{$self.getStaticProps}"]}
rewrites:
  route: [['\([^/]*\)', ""], ['(^|/)index$', ""]]
examples:
  - |
    screen /lamps/{id}
    screen /about
    endpoint GET /api/lamps
    endpoint DELETE /api/lamps
    table lamps
    table bulbs
    queries GET /api/lamps -> lamps
    queries DELETE /api/lamps -> bulbs
    displays /lamps/{id} -> lamps
    -- package.json --
    {"dependencies": {"next": "15"}}
    -- schema.sql --
    create table lamps (id int); create table bulbs (id int);
    -- app/(shop)/lamps/[id]/page.tsx --
    export default async function Lamp() { await pool.query("select * from lamps"); }
    -- app/(shop)/layout.tsx --
    export default async function Layout() { await pool.query("select * from bulbs"); }
    -- app/_drafts/page.tsx --
    export default function Draft() {}
    -- pages/about/index.tsx --
    export default function About() {}
    -- pages/_app.tsx --
    export default function App() {}
    -- pages/api/lamps.ts --
    export default function handler(req) {
      if (req.method === "GET") return pool.query("select * from lamps");
      else if (req.method === "DELETE") return pool.query("delete from bulbs");
    }
