name: routing-controllers, Ts.ED, OvernightJS and Inversify
languages: [TypeScript]
finds: [endpoints]
packages: [routing-controllers, "@tsed/*", "@overnightjs/core", inversify-express-utils]
rules:
  - call: routing-controllers.createExpressServer|useExpressServer|createKoaServer|useKoaServer
    if: "{$last.routePrefix}"
    global_prefix: "{$last.routePrefix}"
  - call: inversify-express-utils.InversifyExpressServer
    if: "{2.rootPath}"
    global_prefix: "{2.rootPath}"
  - annotation: "routing-controllers|@tsed|@overnightjs|inversify-express-utils.**.Controller|JsonController|controller"
    router: "{0:text|0.path}"
    mount: {routers: ["{0.children}", "{$target:annotation('ChildControllers').value}"]}
  - annotation:
      - "routing-controllers|@tsed|@overnightjs.**.Get|Post|Put|Patch|Delete|All"
      - "inversify-express-utils.httpGet|httpPost|httpPut|httpPatch|httpDelete"
    route: {method: "{$name~verb}", path: "{0:text}", code: "{$target}"}
rewrites:
  verb: [['^http', ""]]
examples:
  - |
    endpoint GET /api/lamps/{id}
    endpoint POST /api/lamps
    -- package.json --
    {"dependencies": {"routing-controllers": "0.10"}}
    -- server.ts --
    import { createExpressServer, Get, JsonController, Post } from "routing-controllers";
    @JsonController("/lamps")
    class Lamps { @Get("/:id") one() {} @Post() add() {} }
    createExpressServer({ routePrefix: "/api", controllers: [Lamps] });
  - |
    endpoint GET /shop/lamps/all
    -- server.ts --
    import { ChildControllers, Controller, Get } from "@overnightjs/core";
    @Controller("lamps")
    class Lamps { @Get("all") all() {} }
    @Controller("shop")
    @ChildControllers([new Lamps()])
    export class Shop {}
