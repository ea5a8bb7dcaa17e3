name: React Admin and Refine
languages: [TypeScript]
finds: [screens, requests]
packages: [react-admin, ra-core, "@refinedev/*"]
platforms: [web]
# A data provider is taken to serve a resource under its name, as a path or as a table.
rules:
  - call: react-admin|ra-core.Resource
    router: "/{0.name}"
    set: {table: "{0.name:text}", quiet: "true"}
    mount: {routers: "{0.children}"}
    screen:
      - code: "{0.list:component}"
        also: &table "{'table':foreign}"
        request: {method: GET, path: "{0.name}", is_guess: true}
      - path: create
        code: "{0.create:component}"
        also: *table
        request: {method: POST, path: "{0.name}", is_guess: true}
      - path: ":id"
        code: "{0.edit:component}"
        also: *table
        request: {method: [GET, PUT], path: &one "{0.name}/{0.name~any}", is_guess: true}
      - path: ":id/show"
        code: "{0.show:component}"
        also: *table
        request: {method: GET, path: *one, is_guess: true}
  - call: react-admin|ra-core.Admin|CoreAdmin|CoreAdminUI|AdminUI
    screen:
      - {path: /, code: "{0.dashboard:component}"}
      - {path: /login, code: "{0.loginPage:component}"}

  - call:
      - "react-admin|ra-core.useGetList|useInfiniteGetList|useGetMany|useGetManyReference|ReferenceInput|ReferenceArrayInput|ReferenceManyField|ReferenceField|ReferenceArrayField|Reference*Base"
      - "react-admin|ra-core.useDataProvider.getList|getMany|getManyReference"
      - "@refinedev.*.useList|useInfiniteList|useMany|useTable|useSelect|useSimpleList|useDataGrid|useAutocomplete"
    request: {method: GET, path: &resource "{0:text|0.reference:text|0.resource:text}", is_guess: true}
    query: *resource
  - call: ["react-admin|ra-core.useCreate", "react-admin|ra-core.useDataProvider.create"]
    request: {method: POST, path: *resource, is_guess: true}
    query: *resource
  - call:
      - "react-admin|ra-core.useGetOne|useUpdate|useDelete"
      - "react-admin|ra-core.useDataProvider.getOne|update|delete"
      - "@refinedev.*.useOne|useShow"
    request: {method: "{$name~verb}", path: "{0:text|0.resource:text}/{$name~any}", is_guess: true}
    query: *resource
rewrites:
  any: [['.+', "\0"]]
  verb: [['(?i).*update', PUT], ['(?i).*delete', DELETE], ['.*(One|Show)', GET]]
examples:
  - |
    screen /
    screen /lamps
    screen /lamps/{id}
    endpoint GET /api/lamps
    endpoint POST /api/lamps
    endpoint PUT /api/lamps/{id}
    endpoint GET /api/bulbs
    calls / -> GET /api/bulbs
    calls /lamps -> GET /api/lamps
    calls /lamps/{id} -> PUT /api/lamps/{id}
    -- package.json --
    {"dependencies": {"react-admin": "5", "express": "5"}}
    -- server.js --
    const serve = () => {};
    require("express")().get("/api/lamps", serve).post("/api/lamps", serve).put("/api/lamps/:id", serve).get("/api/bulbs", serve);
    -- src/App.jsx --
    import { Admin, Resource, useGetList } from "react-admin";
    const Home = () => { useGetList("bulbs"); return <p />; };
    const lamps = { list: () => <p />, edit: () => <p /> };
    export default () => <Admin dashboard={Home}><Resource name="lamps" {...lamps} /><Resource name="bulbs" /></Admin>;
