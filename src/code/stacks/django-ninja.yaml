name: Django Ninja
languages: [Python]
finds: [endpoints]
packages: [django-ninja]
rules:
  - call: ninja.**.NinjaAPI|Router
    is: ninja.Api
    router: ""
  - call: ninja.Api.add_router
    mount: {prefix: "{0|prefix}", routers: ["{1|router}", "{1:text~module:import[1~member]}"]}
  - annotation: ninja.Api.get|post|put|patch|delete
    route: {method: "{$name}", path: "{0|path}", code: "{$target}"}
  - annotation: ninja.Api.api_operation
    route: {method: "{0}", path: "{1|path}", code: "{$target}"}
rewrites:
  module: [['\.\w+$', ""]]
  member: [['^.*\.', ""]]
examples:
  - |
    endpoint GET /api/lamps/{code}
    -- requirements.txt --
    django-ninja
    -- shop/api.py --
    from ninja import Router
    router = Router()
    @router.get("/{code}")
    def lamp(request, code): ...
    -- urls.py --
    from django.urls import path
    from ninja import NinjaAPI
    api = NinjaAPI()
    api.add_router("/lamps", "shop.api.router")
    urlpatterns = [path("api/", api.urls)]
