name: Angular
languages: [TypeScript]
finds: [screens, requests]
packages: ["@angular/router", "@angular/common", "@angular/core"]
platforms: [web]
rules:
  - call: ["@angular.router.provideRouter", "@angular.router.RouterModule.forRoot|forChild"]
    router: ""
    mount: {routers: "{0:as('angular.Route')}"}
  # A route with children is their layout. They may come from a file of routes, or from a module.
  - call: angular.Route
    router: "{0.path}"
    set: {children: "{0.children:as('angular.Route')|0.loadChildren().@routes|0.loadChildren():as('angular.Route')}"}
    mount: {routers: "{@children}"}
    screen:
      - unless: "{@children:routers}"
        code: &code "{0.component:component|0.loadComponent:component}"
        also: &also ["{0.resolve:values}", "{0.resolve:values:classes:instance.resolve}"]
      # A list stays a screen if each of its children only shows one of its rows, or a dialog.
      - if: "{0.children:as('angular.Route'):routers}"
        unless:
          - "{0.children:nested('children'):as('angular.Leaf').@path~fixed:has('fixed')}"
          - "{0.component:name~frame:has('frame')|0.loadComponent:component:name~frame:has('frame')}"
        code: *code
        also: *also
  - call: angular.Leaf
    unless: ["{0.children}", "{0.component:name~dialog:has('dialog')}"]
    set: {path: "{0.path}"}
  - annotation: "@angular.core.NgModule"
    set: {routes: ["{0.imports:routers}", "{0.imports.@routes}", "{0.imports.ngModule.@routes}"]}
    uses: "{0.exports}"
  # The framework and the template call the methods, and the template renders what is imported.
  - annotation: "@angular.core.Component|Directive"
    keep: {name: "{0.selector:text}", value: "{$target}"}
    # The name makes a component even of a class that has neither.
    uses: ["{$target:methods}", "{0.imports}", "{$target:name}"]
    uses_kept: ["{0.templateUrl~relative:import.default}", "{0.template:text~tags:split(' ')}"]
  # A translated text may start with a note between colons.
  - call: $localize
    gives: "{0~message}"

  - call: "@angular.core.inject"
    if: "{0:name:has('HttpClient')}"
    is: angular.Http
  - call: "@angular.core.inject"
    gives: "{0:classes:instance|0}"
  - type: "@angular.common.http.HttpClient"
    is: angular.Http
  - call: angular.Http.get|post|put|patch|delete
    is: angular.Response
    request: {method: "{$name}", path: "{0}", base: "{@base}"}
  - call: [angular.Http.request, "@angular.common.http.HttpRequest"]
    if: "{1}"
    is: angular.Response
    request: {method: "{0}", path: "{1}", base: "{@base}"}
  - call: "@angular.common.http.httpResource"
    request: {method: "{0().method:text} | GET", path: "{0():text|0().url}", base: "{@base}"}
rewrites:
  dialog: [['.*(Dialog|Modal).*', dialog]]
  fixed: [['^[^:]*$', fixed]]
  frame: [['.*(Layout|Shell|Panel|Wrapper|Container|Outlet|Frame|Drawer).*', frame]]
  relative: [['^', "./"]]
  tags: [['(?s)<(\w+-[\w-]+)|[^<]+|<', "$1 "]]
  message: [['^:[^:]*:', ""]]
examples:
  - |
    screen /lamps
    screen /stock/{id}
    endpoint GET /api/lamps
    endpoint DELETE /api/lamps/{id}
    calls /lamps -> GET /api/lamps
    calls /lamps -> DELETE /api/lamps/{id}
    calls /stock/{id} -> DELETE /api/lamps/{id}
    -- package.json --
    {"dependencies": {"@angular/core": "19", "express": "5"}}
    -- server.js --
    const app = require("express")();
    app.get("/api/lamps", () => {});
    app.delete("/api/lamps/:id", () => {});
    -- src/lamps.ts --
    import { HttpClient } from "@angular/common/http";
    import { Component, inject } from "@angular/core";
    class Lamps {
      private http = inject(HttpClient);
      private url = "/api/lamps";
      list() { return this.http.get(this.url); }
      remove(id) { return this.http.delete(`${this.url}/${id}`); }
    }
    @Component({})
    export class Row { constructor(private lamps: Lamps) {} remove(id) { this.lamps.remove(id); } }
    @Component({ imports: [Row] })
    export class List { all = inject(Lamps).list(); }
    -- src/stock.ts --
    import { NgModule } from "@angular/core";
    import { RouterModule } from "@angular/router";
    import { Row } from "./lamps";
    @NgModule({ imports: [RouterModule.forChild([{ path: ":id", component: Row }])] })
    class StockRoutes {}
    @NgModule({ imports: [StockRoutes] })
    export class Stock {}
    -- src/main.ts --
    import { provideRouter } from "@angular/router";
    provideRouter([
      { path: "", redirectTo: "lamps" },
      { path: "lamps", loadComponent: () => import("./lamps").then((it) => it.List) },
      { path: "stock", loadChildren: () => import("./stock").then((it) => it.Stock) },
    ]);
  - |
    screen /about
    screen /size-{name}
    -- package.json --
    {"dependencies": {"@angular/core": "19"}}
    -- src/main.ts --
    import { provideRouter } from "@angular/router";
    import { word } from "words";
    class Page {}
    const sizes = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k",
      "l", "m", "n", "o", "p", "q", "r", "s", "t", "u"];
    provideRouter([
      { path: $localize`:a path@@about:about`, component: Page },
      { path: `${word()}-lamps`, component: Page },
      ...sizes.map((size) => ({ path: `size-${size}`, component: Page })),
    ]);
  - |
    screen /lamps
    endpoint PUT /api/lamps
    endpoint POST /api/lamps
    endpoint DELETE /api/lamps
    calls /lamps -> PUT /api/lamps
    calls /lamps -> POST /api/lamps
    -- package.json --
    {"dependencies": {"@angular/core": "15", "express": "5"}}
    -- server.js --
    const serve = () => {};
    require("express")().route("/api/lamps").all(serve).put(serve).post(serve).delete(serve);
    -- src/list.component.html --
    <ul><shop-row *ngFor="let lamp of lamps"></shop-row><!-- <shop-bin /> --></ul>
    -- src/main.ts --
    import { Component } from "@angular/core";
    import { RouterModule } from "@angular/router";
    const send = (method) => fetch("/api/lamps", { method });
    @Component({ selector: "shop-list", templateUrl: "list.component.html" })
    class List {}
    @Component({ selector: "shop-row", template: "<li><shop-add /></li>" })
    class Row { save() { send("PUT"); } }
    @Component({ selector: "shop-add" })
    class Add { add() { send("POST"); } }
    @Component({ selector: "shop-bin" })
    class Bin { remove() { send("DELETE"); } }
    RouterModule.forRoot([{ path: "lamps", component: List }]);
  - |
    screen /lamps
    endpoint GET /api/lamps
    endpoint PUT /api/lamps
    endpoint GET /api/csrf
    calls /lamps -> GET /api/lamps
    -- package.json --
    {"dependencies": {"@angular/core": "19", "express": "5"}}
    -- server.js --
    require("express")().get("/api/csrf", () => {}).route("/api/lamps").get(() => {}).put(() => {});
    -- src/main.ts --
    import { HttpClient } from "@angular/common/http";
    import { Component, inject } from "@angular/core";
    import { provideRouter } from "@angular/router";
    class Lamps {
      http = inject(HttpClient);
      saved$ = this.http.put("/api/lamps");
      all$ = this.http.get("/api/csrf").pipe(switchMap(() => this.http.get("/api/lamps")));
    }
    @Component({})
    class List { lamps$ = inject(Lamps).all$; }
    provideRouter([{ path: "lamps", component: List }]);
  - |
    screen /lamps
    screen /bulbs
    endpoint GET /api/lamps
    endpoint GET /api/bulbs
    endpoint GET /api/bulbs/{id}
    calls /lamps -> GET /api/lamps
    calls /bulbs -> GET /api/bulbs/{id}
    -- package.json --
    {"dependencies": {"@angular/core": "19", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {}).get("/api/bulbs", () => {}).get("/api/bulbs/:id", () => {});
    -- src/app.ts --
    import { Component, Injectable, inject } from "@angular/core";
    import { HttpClient } from "@angular/common/http";
    import { provideRouter } from "@angular/router";
    abstract class Resource<T> {
      protected http = inject(HttpClient);
      protected abstract readonly name: string;
      protected url(id?: number) { return id ? `/api/${this.name}/${id}` : `/api/${this.name}`; }
      all() { return this.http.get<T[]>(this.url()); }
    }
    abstract class Named<T> {
      constructor(protected http: HttpClient, private name: string) {}
      private get url() { return `/api/${this.name}`; }
      one(id: number) { return this.http.get<T>(`${this.url}/${id}`); }
    }
    @Injectable() class LampService extends Resource<Lamp> { protected readonly name = "lamps"; }
    @Injectable() class BulbService extends Named<Bulb> { constructor(http: HttpClient) { super(http, "bulbs"); } }
    @Component({}) class Lamps { private store = inject(LampService); ngOnInit() { this.store.all(); } }
    @Component({}) class Bulbs { constructor(private store: BulbService) {} ngOnInit() { this.store.one(this.id); } }
    provideRouter([{ path: "lamps", component: Lamps }, { path: "bulbs", component: Bulbs }]);
  - |
    screen /lamps
    screen /lamps/{id}
    screen /lamps/new
    screen /staff/rota
    endpoint GET /api/lamps
    endpoint DELETE /api/lamps
    calls /lamps -> GET /api/lamps
    calls /lamps -> DELETE /api/lamps
    -- package.json --
    {"dependencies": {"@angular/router": "20", "@tanstack/angular-query-experimental": "5", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {}).delete("/api/lamps", () => {});
    -- src/app.ts --
    import { Component } from "@angular/core";
    import { provideRouter } from "@angular/router";
    import { injectQuery } from "@tanstack/angular-query-experimental";
    const all = () => ({ queryFn: () => fetch("/api/lamps") });
    function menu() { return [{ label: "Clear", command: () => fetch("/api/lamps", { method: "DELETE" }) }]; }
    @Component({})
    class Lamps { query = injectQuery(() => ({ ...all() })); ngOnInit() { this.rows = menu(); } }
    @Component({})
    class Page {}
    @Component({})
    class LampDialog {}
    provideRouter([
      { path: "lamps", component: Lamps, children: [{ path: ":id", component: Page }, { path: "new", component: LampDialog }] },
      { path: "staff", component: Page, children: [{ path: "rota", component: Page }] },
    ]);
  - |
    screen /stock/lamps
    -- package.json --
    {"dependencies": {"@angular/core": "19"}}
    -- src/stock.ts --
    import { Component, NgModule } from "@angular/core";
    import { RouterModule } from "@angular/router";
    @Component({})
    class Lamps {}
    @NgModule({ imports: [RouterModule.forChild([{ path: "lamps", component: Lamps }])] })
    class Routing { static forRoot() { return { ngModule: Routing, providers: [] }; } }
    @NgModule({ imports: [Routing.forRoot()] })
    export class Stock {}
    -- src/main.ts --
    import { provideRouter } from "@angular/router";
    provideRouter([{ path: "stock", loadChildren: () => import("./stock").then((it) => it.Stock) }]);
