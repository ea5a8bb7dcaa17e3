name: tsoa and routing-controllers
languages: [TypeScript]
finds: [endpoints]
packages: [tsoa, "@tsoa/runtime", routing-controllers]
rules:
  - call: routing-controllers.createExpressServer|useExpressServer|createKoaServer|useKoaServer
    global_prefix: "{$last.routePrefix}"
  - annotation: ["tsoa|routing-controllers.Route|Controller|JsonController", "@tsoa/runtime.Route"]
    router: "{0}"
  - annotation: ["tsoa|routing-controllers.Get|Post|Put|Patch|Delete", "@tsoa/runtime.Get|Post|Put|Patch|Delete"]
    route: {method: "{$name}", path: "{0}", code: "{$target}"}
examples:
  - |
    endpoint GET /lamps/{id}
    -- lamps.ts --
    import { Get, Route } from "tsoa";
    @Route("lamps")
    export class Lamps { @Get("{id}") one() {} }
