name: FastAPI
languages: [Python]
finds: [endpoints]
packages: [fastapi]
rules:
  - call: fastapi.**.FastAPI|APIRouter
    is: fastapi.App
    router: "{prefix}"
  - type: fastapi.**.FastAPI|APIRouter
    is: fastapi.App
  - call: fastapi.App.include_router
    mount: {prefix: "{prefix}", routers: "{0|router}"}
  - call: fastapi.App.mount
    mount: {prefix: "{0|path}", routers: "{1|app}"}
  - annotation: fastapi.App.get|post|put|patch|delete|websocket
    route: {method: "{$name~verb}", path: "{0|path}", code: "{$target}"}
  - annotation: fastapi.App.api_route|route
    route: {method: "{methods} | GET", path: "{0|path}", code: "{$target}"}
  - call: fastapi.App.add_api_route|add_route
    route: {method: "{methods} | GET", path: "{0|path}", code: "{1|endpoint}"}
rewrites:
  verb: [[websocket, GET]]
examples:
  - |
    endpoint GET /v1/lamps
    endpoint POST /v1/lamps/{id}/light
    table lamps
    table sessions
    queries GET /v1/lamps -> lamps
    -- schema.sql --
    create table lamps (id int); create table sessions (id int);
    -- shop/lamps.py --
    from fastapi import APIRouter, Depends
    router = APIRouter(prefix="/lamps")
    def user(): return db.execute("select * from sessions")
    @router.get("")
    def lamps(me=Depends(user)):
        """@router.get("/sample")"""
        return db.execute("select * from lamps")
    @router.post(path="/{id}/light")
    def light(id): ...
    -- shop/main.py --
    from fastapi import FastAPI
    from . import lamps
    def create():
        app = FastAPI()
        app.include_router(lamps.router, prefix="/v1")
