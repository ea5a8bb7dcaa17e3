name: hapi
languages: [TypeScript]
finds: [endpoints]
packages: ["@hapi/hapi"]
rules:
  - call: ["@hapi.hapi.**.route", "?.**.route"]
    in_app: true
    route:
      each: "{0}"
      if: "{$it.path:text}"
      method: "{$it.method~any}"
      path: "{$it.path}"
      code: "{$it.handler|$it.options.handler|$it.config.handler}"
rewrites:
  any: [['\*', ALL]]
examples:
  - |
    endpoint GET /lamps/{id}
    endpoint PUT /lamps
    endpoint POST /lamps
    -- package.json --
    {"dependencies": {"@hapi/hapi": "21"}}
    -- server.js --
    require("@hapi/hapi").server().route({ method: "GET", path: "/lamps/{id}", handler() {} });
    exports.register = (server) => server.route([{ method: ["PUT", "POST"], path: "/lamps", options: { handler() {} } }]);
