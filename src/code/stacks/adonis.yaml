name: AdonisJS and Lucid
languages: [TypeScript]
finds: [endpoints, tables]
packages: ["@adonisjs/core"]
rules:
  - call: ["@adonisjs.core.services.router.group", "@ioc.Adonis.Core.Route.group"]
    is: adonis.Group
    router: "{$chain.prefix.0}"
    inside: "{0}"
  # A handler is a function, a controller with a method's name, or both names in one text.
  - call: "@adonisjs|@ioc.**.router|Route.get|post|put|patch|delete|any"
    unless: "{0:has('*')}"
    is: adonis.Route
    set: {controller: "{1.0:classes|1.0():classes|1:text~controller:import:classes}"}
    route:
      method: "{$name~verb}"
      path: "{0}"
      code: "{@controller:instance[1.1]|@controller:instance[1:text~method]|@controller:instance.handle|1}"
  - call: "@adonisjs|@ioc.**.router|Route.resource"
    is: adonis.Route
    router: "{0~nested}"
    set: {controller: "{1:classes:instance|1():classes:instance|1:text~controller:import:classes:instance}"}
    route:
      - {method: GET, code: "{@controller:methods('index')}"}
      - {method: POST, code: "{@controller:methods('store')}"}
      - {method: GET, path: create, code: "{@controller:methods('create')}"}
      - {method: GET, path: ":id", code: "{@controller:methods('show')}"}
      - {method: GET, path: ":id/edit", code: "{@controller:methods('edit')}"}
      - {method: [PUT, PATCH], path: ":id", code: "{@controller:methods('update')}"}
      - {method: DELETE, path: ":id", code: "{@controller:methods('destroy')}"}

  - call: "@adonisjs|@ioc.**.compose"
    gives: "{0}"
  - base: "@adonisjs|@ioc.**.BaseModel"
    table: "{$self:own('table'):text|$target:name:snake:plural}"
    alias: "{$target:name}"
rewrites:
  verb: [[any, ALL]]
  controller: [['\.\w+$', ""], ['^(\w)', "~/app/Controllers/Http/$1"]]
  method: [['.*\.', ""]]
  nested: [['s?\.', "$0:id/"], ['\.', "/"]]
examples:
  - |
    endpoint GET /api/lamps
    endpoint DELETE /api/lamps/{id}
    endpoint POST /api/lamps/{id}/light
    endpoint GET /health
    table desk_lamps
    queries GET /api/lamps -> desk_lamps
    queries POST /api/lamps/{id}/light -> desk_lamps
    -- package.json --
    {"dependencies": {"@adonisjs/core": "6"}, "imports": {"#controllers/*": "./app/controllers/*.js"}}
    -- app/controllers/lamps.ts --
    import { BaseModel } from "@adonisjs/lucid/orm";
    class DeskLamp extends BaseModel {}
    export default class Lamps { index() { DeskLamp.all(); } destroy() {} light() { DeskLamp.find(1); } }
    -- start/routes.ts --
    import router from "@adonisjs/core/services/router";
    const Lamps = () => import("#controllers/lamps");
    router.get("/health", () => "well");
    router.group(() => {
      router.resource("lamps", Lamps).apiOnly();
      router.post("lamps/:id/light", [Lamps, "light"]);
    }).prefix("/api").use(auth);
