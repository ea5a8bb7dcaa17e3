name: NgRx and NGXS
languages: [TypeScript]
packages: ["@ngrx/*", "@ngxs/store"]
rules:
  # An action runs the effects that wait for its type.
  - call: "@ngrx.store.createAction"
    is: ngrx.Action
    set: {type: "{0}"}
  - call: "@ngrx.store.createActionGroup"
    is: ngrx.Group
    set: {source: "{0.source}"}
  - call: ngrx.Group.*
    set: {type: "{@source} {$1}"}
  - call: "@ngrx.effects.ofType"
    set: {types: ["{$all:text}", "{$all.@type}", "{0.@source} {0:name}"]}
  - call: "**.pipe"
    if: "{0.@types}"
    keep: {name: "{0.@types}", value: "{$rest}"}
  - annotation: "@ngxs.store.Action"
    keep: {name: "{0:name}", value: "{$target}"}
  - call: "**.dispatch"
    uses: "{0}"
    uses_kept: ["{0.type:text}", "{0:code:name}"]

  - call: "@ngrx.signals.withMethods"
    gives: "{0()}"
  - call: "@ngrx.signals.signalStore"
    gives: "{0:merge(1):merge(2):merge(3):merge(4):merge(5):merge(6)}"
examples:
  - |
    screen /lamps
    screen /bulbs
    endpoint GET /api/lamps
    endpoint PUT /api/lamps
    endpoint POST /api/lamps
    endpoint PATCH /api/lamps
    endpoint DELETE /api/lamps
    calls /lamps -> GET /api/lamps
    calls /lamps -> PUT /api/lamps
    calls /bulbs -> POST /api/lamps
    calls /bulbs -> PATCH /api/lamps
    -- package.json --
    {"dependencies": {"@angular/core": "19", "express": "5"}}
    -- server.js --
    const serve = () => {};
    require("express")().route("/api/lamps").get(serve).put(serve).post(serve).patch(serve).delete(serve);
    -- src/state.ts --
    import { createAction, createActionGroup } from "@ngrx/store";
    import { createEffect, ofType } from "@ngrx/effects";
    import { signalStore, withMethods, withState } from "@ngrx/signals";
    import { Action } from "@ngxs/store";
    import { switchMap } from "rxjs";
    const send = (method) => fetch("/api/lamps", { method });
    export const load = createAction("load"), clear = createAction("clear");
    export const page = createActionGroup({ source: "page", events: {} });
    export class Effects {
      load$ = createEffect(() => this.actions$.pipe(ofType(load), switchMap(() => send("GET"))));
      clear$ = createEffect(() => this.actions$.pipe(ofType(clear), switchMap(() => send("DELETE"))));
      save$ = createEffect(() => this.actions$.pipe(ofType(page.saved), switchMap(() => send("PUT"))));
    }
    export class Mend {}
    export class State { @Action(Mend) mend() { send("PATCH"); } }
    export const Bulbs = signalStore(withState({}), withMethods(() => ({ add: () => send("POST"), clear: () => send("DELETE") })));
    -- src/main.ts --
    import { Component, inject } from "@angular/core";
    import { provideRouter } from "@angular/router";
    import { Bulbs, Mend, load, page } from "./state";
    @Component({})
    class Lamps { open() { this.store.dispatch(load()); this.store.dispatch(page.saved()); } }
    @Component({})
    class Stock { bulbs = inject(Bulbs); add() { this.bulbs.add(); this.store.dispatch(new Mend()); } }
    provideRouter([{ path: "lamps", component: Lamps }, { path: "bulbs", component: Stock }]);
  - |
    screen /lamps
    endpoint GET /api/lamps
    calls /lamps -> GET /api/lamps
    -- package.json --
    {"dependencies": {"@angular/core": "19", "express": "5"}}
    -- server.js --
    require("express")().get("/api/lamps", () => {});
    -- src/main.ts --
    import { Component } from "@angular/core";
    import { provideRouter } from "@angular/router";
    import { Load } from "./state";
    @Component({})
    class Lamps { open() { this.store.dispatch(new Load()); } }
    provideRouter([{ path: "lamps", component: Lamps }]);
    -- src/state.ts --
    import { Action, State } from "@ngxs/store";
    export class Load { static readonly type = "load"; }
    @State({})
    export class Stock { @Action(Load) load() { fetch("/api/lamps"); } }
