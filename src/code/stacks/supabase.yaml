name: Supabase
languages: [TypeScript, Python, Swift, Kotlin, Go]
finds: [requests, endpoints]
packages: ["@supabase/*", supabase, "supabase-swift", "io.github.jan*", "github.com/supabase-community*"]
functions: '(?:^|/)supabase/'
rules:
  - call: "**.rpc|Rpc"
    request: {method: RPC, path: "/{0|function}", is_guess: true}
  - call: "**.functions.invoke"
    request: {method: RPC, path: "/{0|function}"}
  - call: ["Array|Buffer|Uint8Array.from", "**.storage.from|from_"]
  - call: "**.schema"
    set: {schema: "{0:text}"}
  - call: "**.from|from_|table|From"
    if: "{0:text}"
    is: supabase.Query
    query: "{@schema}.{0} | {0}"
  # `select("id, lamps(name)")` also reads `lamps`.
  - call: supabase.Query.**.select
    query: ["{0:text~first}", "{0:text~second}"]
rewrites:
  first: [['(?s)^[^(]*?(\w+)(?:!\w+)*\s*\(.*|.+', "$1"]]
  second: [['(?s)^[^(]*\([^(]*?(\w+)(?:!\w+)*\s*\(.*|.+', "$1"]]
examples:
  - |
    screen /
    endpoint light
    table lamps
    table bulbs
    calls / -> light
    displays / -> lamps
    queries light -> bulbs
    -- package.json --
    {"dependencies": {"next": "15", "@supabase/supabase-js": "2"}}
    -- supabase/migrations/1_start.sql --
    create table lamps (id int); create table bulbs (id int);
    create function private.count_bulbs() returns int as $$ select count(*) from bulbs $$;
    create function light() returns void as $$ select private.count_bulbs() $$;
    create function touch() returns trigger as $$ update lamps set id = 1 $$;
    -- app/page.tsx --
    export default function Home({ supabase }) {
      supabase.from("lamps").select("id");
      supabase.storage.from("bulbs");
      supabase.rpc("light");
    }
