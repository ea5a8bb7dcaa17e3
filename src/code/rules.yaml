# The built-in rules that `scan` tries on a repository. A rule that finds something is stored in
# the map and from then on fails a check, so each one would rather miss an item than invent one.
#
# `exclude` lists globs, from the repository's root, that every rule leaves out. It names test and
# example folders only where no router reads them, because a real route may be called `test`.
#
# Each of the `rules` has these keys:
# - `id` is its name in the map, `stack` its name for people, and `species` is what it finds.
# - `platforms` are those of the nodes that it proposes, where the stack implies them.
# - `when` limits it to each folder that holds one of `files` whose text matches `pattern`.
#   The rule's globs are then relative to that folder, and otherwise to the repository's root.
# - `paths` and `exclude` choose the files. `*` stays within a segment and `**/` is any depth.
# - `pattern` is a regular expression on a file's bytes. Each match is an item, named by the groups
#   that took part, joined by a space. Without it, each file is an item, named by its path.
#   A match in which no group takes part is not an item. That stands in for look-around: the first
#   alternatives of a pattern consume comments and look-alikes, so that the later ones never see them.
#   Under `(?x)` a space is written `\x20` and a hash `\#`, even inside a class.
# - `per_file` keeps each file's items apart, for routers that are mounted under a prefix.
# - `route` is a regular expression on the file's path. Its first group is used in titles.
# - `retired` matches the removal of a name. A name whose last mention is a removal is ignored.
# - `unless` skips the rule when one of the listed rules, which all come before it, found something.
# - `finds` and `skips` are examples that the build checks, with paths relative to the `when` folder.

exclude:
  - "**/{node_modules,site-packages,.venv,.next,__tests__,__mocks__,__fixtures__,testdata}/**"
  - "**/*.{test,spec,stories,cy}.{js,jsx,mjs,ts,tsx}"
  - "{test,tests,e2e,spec,fixtures,example,examples,samples,vendor,third_party,dist,build}/**"
  - "{apps,packages,crates}/*/{test,tests,e2e,fixtures,example,examples,dist}/**"

rules:
  # Views

  - id: next-app-pages
    stack: Next.js App Router
    species: view
    when: {files: [package.json], pattern: '"next"\s*:'}
    paths: ["{app,src/app}/**/page.{js,jsx,ts,tsx,md,mdx}"]
    # Private folders aren't routed, and slots and intercepting routes are parts of another page.
    exclude: ["**/_*/**", "**/@*/**", "**/(.*/**"]
    route: '(?:^|/)app/(.*?)/?page\.\w+$'
    finds:
      - {path: "app/(shop)/orders/[id]/page.tsx", names: ["app/(shop)/orders/[id]/page.tsx"]}
      - {path: src/app/test/page.jsx, names: [src/app/test/page.jsx]}
    skips:
      - {path: app/orders/layout.tsx}
      - {path: app/_drafts/page.tsx}
      - {path: "app/orders/(.)receipt/page.tsx"}
      - {path: "app/@sidebar/page.tsx"}

  - id: next-pages
    stack: Next.js Pages Router
    species: view
    when: {files: [package.json], pattern: '"next"\s*:'}
    paths: ["{pages,src/pages}/**/*.{js,jsx,tsx}"]
    exclude: ["{pages,src/pages}/{api/**,404.*,500.*}", "**/_*", "**/*.{xml,txt}.*"]
    route: '(?:^|/)pages/(.*)\.\w+$'
    finds:
      - {path: "pages/orders/[id].tsx", names: ["pages/orders/[id].tsx"]}
    skips:
      - {path: pages/_app.tsx}
      - {path: src/pages/api/orders.js}
      - {path: pages/404.tsx}
      - {path: pages/sitemap.xml.js}

  - id: sveltekit-pages
    stack: SvelteKit
    species: view
    when: {files: [package.json], pattern: '"@sveltejs/kit"\s*:'}
    paths: ["src/routes/**/+page{.svelte,@*.svelte}"]
    route: '(?:^|/)src/routes/(.*?)/?\+page[^/]*$'
    finds:
      - {path: "src/routes/orders/[id]/+page.svelte", names: ["src/routes/orders/[id]/+page.svelte"]}
      - {path: "src/routes/+page@.svelte", names: ["src/routes/+page@.svelte"]}
    skips:
      - {path: src/routes/+layout.svelte}
      - {path: src/routes/orders/+page.server.ts}

  - id: nuxt-pages
    stack: Nuxt
    species: view
    when: {files: ["nuxt.config.*"]}
    paths: ["{pages,app/pages,src/pages}/**/*.vue"]
    exclude: ["**/components/**", "**/-*"]
    route: '(?:^|/)pages/(.*)\.vue$'
    finds:
      - {path: "app/pages/orders/[id].vue", names: ["app/pages/orders/[id].vue"]}
    skips:
      - {path: layouts/default.vue}
      - {path: pages/orders/components/Row.vue}

  - id: expo-router-screens
    stack: Expo Router
    species: view
    platforms: [ios, android]
    when: {files: [package.json], pattern: '"expo-router"\s*:'}
    paths: ["{app,src/app}/**/*.{js,jsx,tsx}"]
    # A platform's variant always has a plain file beside it, which stands for the screen.
    exclude: ["**/{_layout.*,+*,*+api.*}", "**/*.{ios,android,native,web}.*", "**/{components,_*}/**"]
    route: '(?:^|/)app/(.*)\.\w+$'
    finds:
      - {path: "app/(tabs)/orders.tsx", names: ["app/(tabs)/orders.tsx"]}
    skips:
      - {path: "app/(tabs)/_layout.tsx"}
      - {path: app/+not-found.tsx}
      - {path: app/orders+api.js}
      - {path: app/orders.web.tsx}

  - id: react-router-screens
    stack: React Router
    species: view
    when: {files: [package.json], pattern: '"react-router(?:-dom)?"\s*:'}
    paths: ["**/*.{js,jsx,ts,tsx}"]
    exclude: ["**/{test,tests,e2e,dist,build,public}/**"]
    # Nested paths are relative and repeat, so a screen is named by its innermost component.
    # The alternatives: comments, a <Route> with children, an object with children, and then the
    # leaf routes. `\{(?:[^{}]|...)*\}` steps over a balanced pair of braces.
    pattern: |-
      (?mx-u) ^\s*//.* | ^\s*\{?/\*(?s:.*?)\*/
      | <Route\s (?: /*[^>{/] | \{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\} )* >
      | \bpath: (?: [^{}] | \{(?:[^{}]|\{[^{}]*\})*\} )*? \bchildren:
      | (?: <Route\s (?: [^>{] | \{(?:[^{}]|\{[^{}]*\})*\} )*? | \b(?:path:|index:\s*true) (?: [^{}] | \{[^{}]*\} )*? )
        (?: \belement(?:=\{|:) [^<{},]* (?: <[\w.]* (?: /*[^>{/] | \{(?:[^{}]|\{[^{}]*\})*\} )* >\s* )*
            <(?: Navigate\b | Outlet\b | \w*Redirect | ([A-Z][\w.]*) (?: [^>{] | \{(?:[^{}]|\{[^{}]*\})*\} )*? /> )
          | \b(?:[Cc]omponent=\{|Component:) \s* (?: \w*Redirect | ([A-Z][\w.]*) ) )
    finds:
      - path: src/App.tsx
        text: |
          <Route path="/" element={<Shell />}>
            <Route index element={<Home />} />
            <Route
              path="orders/:id"
              element={
                <Suspense fallback={<Spinner />}>
                  <OrderPage wide />
                </Suspense>
              }
            />
          </Route>
        names: [Home, OrderPage]
      - path: src/router.jsx
        text: |
          createBrowserRouter([
            { path: "/", element: <Shell />, children: [
              { index: true, Component: Home },
              { path: "cart", element: <SignedIn><Cart /></SignedIn> },
            ] },
          ]);
        names: [Home, Cart]
    skips:
      - {path: src/App.tsx, text: '<Route path="old" element={<Navigate to="/new" />} />'}
      - {path: src/App.tsx, text: '{/* <Route path="beta" element={<Beta />} /> */}'}
      - {path: src/App.tsx, text: '<Route path="staff" element={<SignedIn>{page}</SignedIn>} />'}
      - {path: src/menu.tsx, text: 'const entry = { label: "Cart", element: <CartIcon /> };'}

  - id: react-router-config
    stack: React Router framework mode
    species: view
    when: {files: [package.json], pattern: '"@react-router/dev"\s*:'}
    paths: ["{app,src}/routes.{js,ts}"]
    # A screen is named by its module. A `.ts` module renders nothing, and one with children is a layout.
    pattern: |-
      (?mx-u) ^\s*//.* | ^\s*/\*(?s:.*?)\*/
      | \b(?: index\( | route\(\s*["'][^"']*["']\s*, ) \s*
        ["'](?:\./)?(?:routes/)? ([^"']+) \.[jt]sx["'] \s*(?:,\s*\{[^{}]*\}\s*)?,?\s*\)
    finds:
      - path: app/routes.ts
        text: |
          export default [
            index("routes/start.tsx"),
            route("orders", "./orders/frame.tsx", [route(":id", "./orders/detail.tsx")]),
          ];
        names: [start, orders/detail]
    skips:
      - {path: app/routes.ts, text: 'route("feed.xml", "routes/feed.ts"), layout("routes/frame.tsx", [])'}

  - id: swiftui-screens
    stack: SwiftUI
    species: view
    platforms: [ios]
    paths: ["**/*.swift"]
    exclude: ["**/{*Tests,Pods,Carthage,.build,Example,Examples}/**"]
    # Every control is a View too, so a screen is one that is called so, or that sets a navigation title.
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/
      | ^(?:@\w+\s+)*(?:public\s+)?struct\s+
        (?: (\w+(?:Screen|Page)) (?:<[^>]*>)?\s*:[\w\s,.]*\bView\b
          | (\w+) (?:<[^>]*>)?\s*:[\w\s,.]*\bView\b (?:.|[\r\n]+[\t\x20\#])*?
            [\r\n]+[\t\x20][^\n/]*\.navigation(?:Bar)?Title(?:DisplayMode)?\( )
    finds:
      - path: Shop/Orders.swift
        text: |
          struct OrderRow: View {
            var body: some View { Text("Order") }
          }
          struct OrdersView: View {
            var body: some View {
              List { OrderRow() }
                .navigationTitle("Orders")
            }
          }
          public struct CartScreen: View {}
        names: [OrdersView, CartScreen]
    skips:
      - {path: Shop/Page.swift, text: "struct ResultPage: Decodable {}"}
      - {path: ShopTests/Stub.swift, text: "struct StubScreen: View {}"}

  - id: compose-screens
    stack: Jetpack Compose
    species: view
    platforms: [android]
    paths: ["**/*.kt"]
    exclude: ["**/src/{test,*Test,debug}/**"]
    # A screen is a top-level composable that is called so, or that sets up a Scaffold and isn't named as a part.
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/ | ^\s*@\w*Preview(?s:.*?)\bfun\s
      | ^(?:@\w+(?:\([^()]*\))?\s+)*? @Composable\s+ (?:@\w+(?:\([^()]*\))?\s+)*
        (?:(?:public|internal)\s+)? fun\s+(?:\w+\.)?
        (?: Base[A-Z]\w* | \w*(?:Scaffold|Layout|Content|Dialog|Sheet|Impl|Theme|App)(?:V\d+)?\s*\(
          | ([A-Z]\w*(?:Screen|Page)(?:V\d+)?) \s*\(
          | ([A-Z]\w*) \s*\( (?:.|[\r\n]+[\t\x20)])*? [\r\n]+[\t\x20]+\w*Scaffold\s*[({] )
    finds:
      - {path: app/src/main/Cart.kt, text: "@Composable\ninternal fun CartScreen(onPay: () -> Unit) {}", names: [CartScreen]}
      - {path: app/src/main/Help.kt, text: "@Composable\nfun Help(\n) {\n\n    Scaffold {}\n}", names: [Help]}
    skips:
      - {path: app/src/main/Cart.kt, text: "@Composable\nprivate fun EmptyScreen() {}"}
      - {path: app/src/main/Cart.kt, text: "@Composable\nfun CartContent() {\n    Scaffold {}\n}"}
      - {path: app/src/main/Cart.kt, text: "@Preview\n@Composable\nfun SampleCartScreen() {}"}

  # Endpoints

  - id: next-route-handlers
    stack: Next.js route handlers
    species: api-endpoint
    when: {files: [package.json], pattern: '"next"\s*:'}
    paths: ["{app,src/app}/**/route.{js,jsx,ts,tsx}"]
    exclude: ["**/_*/**"]
    # The last alternative is a name in an export list, so comments, strings and members go first.
    pattern: |-
      (?mx-u) //.* | /\*(?s:.*?)\*/ | "[^"\n]*" | '[^'\n]*' | \.\w+ | ^import\s[^"']*
      | \bexport\s+(?:async\s+)?(?:function|const|let)\s+ (GET|POST|PUT|PATCH|DELETE)\b
      | \b(GET|POST|PUT|PATCH|DELETE)\s*[,}]
    per_file: true
    route: '(?:^|/)app/(.*?)/?route\.\w+$'
    finds:
      - {path: app/api/orders/route.ts, text: "export async function GET() {}\nexport const POST = guard(create);", names: [GET, POST]}
      - {path: app/api/session/route.ts, text: "export { handle as GET, handle as DELETE };", names: [GET, DELETE]}
    skips:
      - {path: app/api/orders/route.ts, text: "// export function PUT() {}\nconst allow = 'GET, POST';"}

  - id: next-api-routes
    stack: Next.js API routes
    species: api-endpoint
    when: {files: [package.json], pattern: '"next"\s*:'}
    paths: ["{pages,src/pages}/api/**/*.{js,jsx,ts,tsx}"]
    exclude: ["**/_*", "**/_*/**", "**/*.d.ts"]
    route: '(?:^|/)pages/(api/.*)\.\w+$'
    finds:
      - {path: "pages/api/orders/[id].ts", names: ["pages/api/orders/[id].ts"]}
    skips:
      - {path: pages/api/orders/_shared.ts}
      - {path: pages/api/orders.test.ts}

  - id: sveltekit-endpoints
    stack: SvelteKit endpoints
    species: api-endpoint
    when: {files: [package.json], pattern: '"@sveltejs/kit"\s*:'}
    paths: ["src/routes/**/+server.{js,ts}"]
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*export\s+(?:async\s+)?(?:function|const|let)\s+ (GET|POST|PUT|PATCH|DELETE)\b
    per_file: true
    route: '(?:^|/)src/routes/(.*?)/?\+server\.\w+$'
    finds:
      - {path: src/routes/api/cart/+server.ts, text: "export const PUT: RequestHandler = save;", names: [PUT]}
    skips:
      - {path: src/routes/api/cart/+server.ts, text: "// export function GET() {}"}

  - id: nuxt-server-routes
    stack: Nuxt server routes
    species: api-endpoint
    when: {files: ["nuxt.config.*"]}
    paths: ["{server,src/server}/{api,routes}/**/*.{js,ts}"]
    exclude: ["**/_*", "**/*.d.ts"]
    route: '(?:^|/)server/(?:routes/)?(.*)\.\w+$'
    finds:
      - {path: server/api/orders.post.ts, names: [server/api/orders.post.ts]}
    skips:
      - {path: server/middleware/session.ts}

  - id: react-router-resources
    stack: React Router resource routes
    species: api-endpoint
    when: {files: [package.json], pattern: '"@react-router/dev"\s*:'}
    paths: ["{app,src}/routes.{js,ts}"]
    pattern: |-
      (?mx-u) ^\s*//.* | ^\s*/\*(?s:.*?)\*/
      | \broute\(\s*["'][^"']*["']\s*,\s*
        ["'](?:\./)?(?:routes/)? ([^"']+) \.ts["'] \s*(?:,\s*\{[^{}]*\}\s*)?,?\s*\)
    finds:
      - {path: app/routes.ts, text: 'route("feed.xml", "routes/shop/feed.ts")', names: [shop/feed]}
    skips:
      - {path: app/routes.ts, text: 'route("cart", "routes/cart.tsx")'}

  - id: express-routes
    stack: Express
    species: api-endpoint
    when: {files: [package.json], pattern: '"express"\s*:'}
    paths: ["**/*.{js,cjs,mjs,ts}"]
    exclude: ["**/{test,tests,e2e,cypress,mocks,dist,build,public,scripts}/**"]
    # Only the receiver's name tells a route from a client's call. A chain on `.route()` is one item.
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*(?:this\.)? (?:app|server|\w*(?:[Rr]outer|[Rr]outes?|App)) \s*\.
        (?: (get|post|put|patch|delete) (?:<[^()]*>)? \(\s*\[?\s*["'`] (/[^"'`\n]*) ["'`]\s*[,\]]
          | route\(\s*["'`] (/[^"'`\n]*) ["'`] )
    per_file: true
    finds:
      - path: src/orders.js
        text: |
          router.get('/', list);
          ordersRouter.post<{ id: string }, Refund>(
            "/:id/refund",
            refund,
          );
          router.route('/:id').get(show).put(save);
        names: [get /, "post /:id/refund", "/:id"]
    skips:
      - {path: src/client.js, text: "axios.get('/orders', options);\napi.post('/orders', order);"}
      - {path: src/app.js, text: "app.get('env');\n// app.get('/old', old);\n/*\napp.get('/older', old);\n*/"}

  - id: fastapi-routes
    stack: FastAPI, and Flask's method decorators
    species: api-endpoint
    paths: ["**/*.py"]
    exclude: ["**/{test,tests,examples,docs}/**", "**/{test_*,*_test,conftest}.py"]
    pattern: |-
      (?mx-u) """(?s:.*?)"""
      | ^\s*@[\w.]+\. (get|post|put|patch|delete|websocket) \(\s*(?:path\s*=\s*)?[rf]?["'] (/[^"'\n]*)? ["']
    per_file: true
    finds:
      - path: shop/orders.py
        text: |
          @router.get("")
          def orders(): ...
          @router.post(
              "/{order_id}/refund", status_code=202
          )
          def refund(order_id: int): ...
        names: [get, "post /{order_id}/refund"]
    skips:
      - {path: shop/checks.py, text: "@mock.patch('shop.mail')\n# @app.get('/old')"}
      - {path: shop/app.py, text: "\"\"\"Use it so:\n@app.get('/sample')\n\"\"\""}

  - id: flask-routes
    stack: Flask
    species: api-endpoint
    paths: ["**/*.py"]
    exclude: ["**/{test,tests,examples,docs}/**", "**/{test_*,*_test,conftest}.py"]
    # One declaration is one item, named by its path and then the methods that it lists.
    # An empty path is named by its handler.
    pattern: |-
      (?mx-u) """(?s:.*?)"""
      | ^\s*@[\w.]+\.route\(\s*(?:""|'') (?s:.*?) ^\s*(?:class|def|async\s+def)\s+(\w+)
      | ^\s*(?: @[\w.]+\.route\( | [\w.]+\.add_url_rule\( | [\w.]+\.add_resource\(\s*[\w.]+\s*, ) \s*
        [rf]?["'] (/[^"'\n]*) ["']
        (?: [^()]*? \bmethods\s*=\s*[\[({]\s* ["'](\w+)["']
          (?:\s*,\s*["'](\w+)["'])? (?:\s*,\s*["'](\w+)["'])? (?:\s*,\s*["'](\w+)["'])? )?
    per_file: true
    finds:
      - path: shop/views.py
        text: |
          @shop.route("/cart")
          def cart(): ...
          @shop.route("/orders/<int:id>", methods=["GET", "POST"])
          def order(id): ...
          api.add_resource(Refund, "/refunds")
          @gifts.route("")
          class GiftList(Resource): ...
        names: [/cart, "/orders/<int:id> GET POST", /refunds, GiftList]
    skips:
      - {path: shop/views.py, text: "# @shop.route('/old')"}
      - {path: shop/tests/helpers.py, text: "@app.route('/stub')"}

  - id: django-urls
    stack: Django
    species: api-endpoint
    paths: ["**/{urls,*_urls,urls_*}.py", "**/urls/*.py", "**/{api/routes,api/router,api_router}.py"]
    exclude: ["**/{test,tests,examples,docs}/**", "**/test_*.py"]
    # Mounts and redirects aren't endpoints. An empty route is named by its view, and a REST framework
    # viewset is one item.
    pattern: |-
      (?mx-u) """(?s:.*?)""" | \#.*
      | \b(?:re_path|path|url)\(\s*r?["'][^"'\n]*["']\s*,\s*(?: include\( | [\w.]*(?:urls|RedirectView)\b | [(\[] )
      | \b(?:re_path|path|url)\(\s*r?["']\^?
        (?: \$?["']\s*,\s*(?:\w+\(\s*)*(?:\w+\.)*? (?:TemplateView|(\w+)) (?:\.as_view|\s*[,)])
          | ([^"'\n]+?) \$?["']\s*, )
      | \b\w*router\w*\.register\(\s*r?["'] (?: ([^"'\n]+)["'] | ["']\s*,\s*(?:\w+\.)*(\w+) )
    per_file: true
    finds:
      - path: shop/urls.py
        text: |
          router.register(r"refunds", RefundViewSet)
          urlpatterns = [
              path("", views.Storefront.as_view()),
              path("orders/<int:pk>/", views.order, name="order"),
              re_path(r"^feed/$", views.feed),
          ]
        names: [refunds, Storefront, "orders/<int:pk>/", feed/]
    skips:
      - {path: shop/urls.py, text: "path('api/', include('api.urls')),\npath('admin/', admin.site.urls),\n# path('old/', old),"}

  - id: django-rest-actions
    stack: Django REST framework actions
    species: api-endpoint
    paths: ["**/{*views*,*viewset*,api,routes}.py", "**/{views,viewsets,api}/**/*.py"]
    exclude: ["**/{test,tests,examples,docs}/**", "**/test_*.py"]
    pattern: |-
      (?mx-u) """(?s:.*?)"""
      | ^\s*@action\((?:[^()]|\([^()]*\))*?\bdetail\s*= (?s:.*?) ^\s*(?:async\s+)?def\s+(\w+)
    per_file: true
    finds:
      - {path: shop/views.py, text: "    @action(methods=['post'], detail=True)\n    def refund(self, request, pk): ...", names: [refund]}
    skips:
      - {path: shop/views.py, text: "    @action(description='Refund')\n    def refund(self, request, orders): ..."}

  - id: rails-actions
    stack: Rails
    species: api-endpoint
    when: {files: [Gemfile], pattern: 'gem\s+["'']rail(?:s|ties)["'']'}
    paths: ["app/controllers/**/*_controller.rb"]
    exclude: ["**/concerns/**", "**/{application,base}_controller.rb"]
    # One line of routes.rb stands for many routes, so this reads the controllers' public methods instead.
    pattern: |-
      (?mx-u) ^=begin(?s:.*?)^=end | ^\s*(?:private|protected)\s*(?:\#.*)?$(?s:.*)
      | ^\s*def\s+ ([a-z]\w*) \s*(?:$|[;\#])
    per_file: true
    route: '(?:^|/)app/controllers/(.*)_controller\.rb$'
    finds:
      - path: app/controllers/orders_controller.rb
        text: |
          class OrdersController < ApplicationController
            def index; end

            def refund
            end

            private

            def order_params
            end
          end
        names: [index, refund]
    skips:
      - {path: app/controllers/orders_controller.rb, text: "def paid?\nend\ndef total(order)\nend\n# def old"}
      - {path: app/controllers/application_controller.rb, text: "def current_user\nend"}

  - id: spring-mappings
    stack: Spring
    species: api-endpoint
    paths: ["**/src/main/**/*.{java,kt}"]
    # A Feign client uses the same annotations. A @RequestMapping without a method is usually a class's prefix.
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/ | ^\s*@FeignClient(?s:.*)
      | ^\s*@(Get|Post|Put|Patch|Delete)Mapping\b
        (?: \(\s*(?:[^()]*?\b(?:value|path)\s*=\s*)?[{\[]?\s* (?: "([^"\n]*)" | ([A-Z][\w.]*) ) )?
      | ^\s*@RequestMapping\(
        (?: \s*(?:(?:value|path)\s*=\s*)?[{\[]?\s*"([^"\n]*)" )?
        [^()]*?\bmethod\s*=\s*[{\[]?\s*(?:RequestMethod\.)?([A-Z]+)
        (?: [^()]*?\b(?:value|path)\s*=\s*[{\[]?\s*"([^"\n]*)" )?
    per_file: true
    finds:
      - path: src/main/java/shop/OrderController.java
        text: |
          @RequestMapping("/orders")
          class OrderController {
            @GetMapping
            List<Order> all() {}
            @PostMapping(produces = "text/csv", path = "/{id}/export")
            String export() {}
            @RequestMapping(method = RequestMethod.DELETE, value = "/{id}")
            void remove() {}
          }
        names: [Get, "Post /{id}/export", "DELETE /{id}"]
    skips:
      - {path: src/main/java/shop/Bank.java, text: "@FeignClient(\"bank\")\ninterface Bank {\n  @GetMapping(\"/rates\")\n}"}
      - {path: src/test/java/shop/Stub.java, text: '@GetMapping("/stub")'}

  - id: axum-routes
    stack: axum
    species: api-endpoint
    when: {files: [Cargo.toml], pattern: '(?m)^\s*(?:\[dependencies\.)?axum\b'}
    paths: ["src/**/*.rs"]
    exclude: ["**/{tests/**,tests.rs,test_*.rs,*_test.rs,*_tests.rs}"]
    # One `.route()` is one item, named by its path and then its methods. Test modules are passed over.
    pattern: |-
      (?mx-u) ^\s*//.* | ^\s*/\*(?s:.*?)\*/ | ^\#\[cfg\(test\)\]\s*mod\s+\w+\s*\{(?s:.*?)^\}
      | \.route\(\s*"(/[^"\n]*)"\s*,\s*
        (?: (?:\w+::)*(get|post|put|patch|delete|any)\(
          (?: [^()]*\)\s*\.(get|post|put|patch|delete)\( )?
          (?: [^()]*\)\s*\.(get|post|put|patch|delete)\( )?
          (?: [^()]*\)\s*\.(get|post|put|patch|delete)\( )? )?
      | ^\s*\#\[utoipa::path\(\s*(get|post|put|patch|delete)\s*,[^()]*?\bpath\s*=\s*"([^"\n]*)"
    per_file: true
    finds:
      - path: src/router.rs
        text: |
          Router::new()
              .route("/orders", get(list).post(create))
              .route(
                  "/orders/{id}",
                  routing::delete(orders::remove),
              )
        names: [/orders get post, "/orders/{id} delete"]
    skips:
      - {path: src/router.rs, text: "// .route(\"/old\", get(old))"}
      - {path: src/router.rs, text: "#[cfg(test)]\nmod tests {\n    fn app() { Router::new().route(\"/stub\", get(stub)) }\n}"}

  - id: supabase-rpcs
    stack: Supabase RPCs
    species: api-endpoint
    paths: ["**/supabase/{migrations,schemas}/**/*.sql"]
    # Only the public schema is served, and a trigger's function can't be called.
    pattern: |-
      (?imx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*create\s+(?:or\s+replace\s+)?function\s+(?:"?public"?\.)?"?
        (?: _ | \w+"?\s*\(\s*\)\s*returns\s+"?(?:event_)?trigger\b | (\w+)"?\s*\( )
    retired: |-
      (?imx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*drop\s+function\s+(?:if\s+exists\s+)?(?:"?public"?\.)?"?(\w+)"?[\s(;]
    finds:
      - path: supabase/migrations/1_cart.sql
        text: |
          create or replace function public.check_out(cart uuid) returns uuid as $$ $$;
          CREATE FUNCTION "public"."cart_total"() RETURNS numeric AS $$ $$;
        names: [check_out, cart_total]
    skips:
      - {path: supabase/migrations/1_cart.sql, text: "create function touch()\nreturns trigger as $$ $$;"}
      - {path: supabase/migrations/1_cart.sql, text: "create function private.is_staff() returns boolean as $$ $$;"}

  - id: supabase-edge-functions
    stack: Supabase edge functions
    species: api-endpoint
    paths: ["**/supabase/functions/*/index.{js,ts,tsx}"]
    exclude: ["**/functions/{_*,tests}/**"]
    route: '(?:^|/)supabase/functions/([^/]+)/index\.\w+$'
    finds:
      - {path: supabase/functions/send-receipt/index.ts, names: [supabase/functions/send-receipt/index.ts]}
    skips:
      - {path: supabase/functions/_shared/index.ts}

  # A description of an API repeats what the rules above find, under other names, so it gives way to them.
  # Its item is a path with all its methods, which a node titled `GET /orders` answers to.

  - id: openapi-yaml
    stack: OpenAPI
    species: api-endpoint
    paths: ["**/{*openapi*,*swagger*,api,*-api}.{yaml,yml}", "**/openapi/*.{yaml,yml}"]
    exclude: ["**/{test,tests,fixtures,examples,vendor,generated}/**"]
    pattern: |-
      (?mx-u) ^\x20+["']? (/[^\s"']*) ["']?:\s*(?:\#.*\s*)*
        (?:get|post|put|patch|delete|head|options|parameters|summary|description|servers|x-[\w-]+|["']?\$ref["']?):
    unless: [next-route-handlers, next-api-routes, sveltekit-endpoints, nuxt-server-routes, express-routes, fastapi-routes, flask-routes, django-urls, rails-actions, spring-mappings, axum-routes]
    finds:
      - path: docs/openapi.yaml
        text: |
          paths:
            /orders:
              get: {}
              post: {}
            "/orders/{id}":
              $ref: order.yaml
        names: [/orders, "/orders/{id}"]
    skips:
      - {path: openapi.yaml, text: "paths:\n  # /old:\n  #   get: {}\nservers:\n  - url: /v1"}

  - id: openapi-json
    stack: OpenAPI
    species: api-endpoint
    paths: ["**/{*openapi*,*swagger*}.json", "**/openapi/*.json"]
    exclude: ["**/{test,tests,fixtures,examples,vendor,generated}/**"]
    pattern: |-
      (?x-u) "(/[^\s"]*)"\s*:\s*\{\s*
        "(?:get|post|put|patch|delete|head|options|parameters|summary|description|servers|x-[\w-]+|\$ref)"
    unless: [next-route-handlers, next-api-routes, sveltekit-endpoints, nuxt-server-routes, express-routes, fastapi-routes, flask-routes, django-urls, rails-actions, spring-mappings, axum-routes, openapi-yaml]
    finds:
      - {path: openapi.json, text: '{"paths":{"/orders":{"get":{}},"/orders/{id}":{"parameters":[]}}}', names: [/orders, "/orders/{id}"]}
    skips:
      - {path: openapi.json, text: '{"servers":[{"url":"/v1"}],"example":{"/tmp":{"size":1}}}'}

  # Data models

  - id: prisma-models
    stack: Prisma
    species: data-model
    paths: ["**/*.prisma"]
    exclude: ["**/{test,tests,fixtures,generated}/**"]
    pattern: '(?m-u)^\s*/\*(?s:.*?)\*/|^\s*model\s+(\w+)\s*\{'
    finds:
      - {path: prisma/schema.prisma, text: "model OrderLine {\n  id Int @id\n}", names: [OrderLine]}
    skips:
      - {path: prisma/schema.prisma, text: "// model Old {\nenum Size {\n}"}

  - id: drizzle-tables
    stack: Drizzle
    species: data-model
    when: {files: [package.json], pattern: '"drizzle-orm"\s*:'}
    paths: ["**/*.{js,ts}"]
    exclude: ["**/{test,tests,fixtures,dist}/**"]
    # `createTable` is the usual name for what `pgTableCreator` returns.
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*(?:export\s+)?const\s+\w+\s*(?::[^=\n]+)?=\s*
        (?: (?:\w+\.)?(?:pg|mysql|sqlite|singlestore|create)Table | (?:\w+\.)?table ) (?:\.withRLS)?
        \(\s*["'`]([\w-]+)["'`]\s*,\s*[{(]
    finds:
      - {path: src/db/schema.ts, text: "export const lines = pgTable(\n  'order_lines',\n  { id: serial() },\n);", names: [order_lines]}
    skips:
      - {path: src/db/schema.ts, text: "// export const old = pgTable('old', {});\nconst size = pgEnum('size', ['s']);"}

  - id: django-models
    stack: Django models
    species: data-model
    paths: ["**/models.py", "**/models/**/*.py"]
    exclude: ["**/{test,tests,examples,docs,migrations}/**"]
    # A model extends models.Model or declares a field, and is neither abstract nor a proxy.
    # `(?:.|[\r\n]+[\t\x20\#])*?` stays within the class's indented body.
    pattern: |-
      (?mx-u) """(?s:.*?)"""
      | ^class\s+\w+\([^()]*\): (?:.|[\r\n]+[\t\x20\#])*? \n\s+(?:abstract|proxy)\s*=\s*True
      | ^class\s+(\w+)\(
        (?: [^()]*\b(?:models\.Model|Abstract(?:Base)?User)\b
          | [^()]*\): (?:.|[\r\n]+[\t\x20\#])*? =[\s(]*models\.(?:\w+Field|ForeignKey)\( )
    finds:
      - path: shop/models.py
        text: |
          class Dated(models.Model):
              class Meta:
                  abstract = True

          class Order(Dated):
              total = models.IntegerField()

          class Cart(models.Model):
              pass
        names: [Order, Cart]
    skips:
      - {path: shop/models.py, text: "class Size(models.TextChoices):\n    SMALL = 's'\nclass Quote(BaseModel):\n    total: int"}

  - id: sqlalchemy-tables
    stack: SQLAlchemy and SQLModel
    species: data-model
    paths: ["**/*.py"]
    exclude: ["**/{test,tests,examples,docs,migrations,alembic,versions}/**", "**/{test_*,*_test,conftest}.py"]
    # A class is named by its `__tablename__`, or by itself where the library derives the table's name.
    pattern: |-
      (?mx-u) """(?s:.*?)"""
      | ^class\s+\w+(?:\([^()]*\))?: (?:.|[\r\n]+[\t\x20\#])*?
        \n\s+(?: __abstract__\s*=\s*True | __table__\b | __tablename__\s*(?::[^=\n]+)?=[\s(]*["'](\w+)["'] )
      | ^class\s+(\w+)\([^()]*\b(?:db\.Model|table\s*=\s*True)\b
      | ^\w+\s*(?::[^=\n]+)?=[\s(]*(?:\w+\.)?Table\(\s*["'](\w+)["']\s*,\s*(?:[\w.]*(?i:meta)|(?:\w+\.)?Column)
    finds:
      - path: shop/tables.py
        text: |
          class Order(Base):
              __tablename__ = (
                  "orders"
              )

          class Cart(SQLModel, table=True):
              id: int

          order_tags = sa.Table("order_tags", Base.metadata)
        names: [orders, Cart, order_tags]
    skips:
      - {path: shop/tables.py, text: "class Dated(db.Model):\n    __abstract__ = True\nreport = Table('Name', 'Total')"}
      - {path: alembic/versions/1_orders.py, text: "class Order(Base):\n    __tablename__ = 'orders'"}

  - id: rails-tables
    stack: Rails schema
    species: data-model
    paths: ["**/db/schema.rb"]
    exclude: ["**/{test,spec}/**"]
    # The framework's and the job queues' own tables are no part of the product.
    pattern: |-
      (?mx-u) ^\s*create_table[\s(]+["':](?:public\.)?
        (?: active_storage_ | action_(?:text|mailbox)_ | solid_(?:queue|cache|cable)_ | good_job | delayed_jobs | (\w+) )
    finds:
      - {path: db/schema.rb, text: '  create_table "orders", force: :cascade do |t|', names: [orders]}
    skips:
      - {path: db/schema.rb, text: '  create_table "active_storage_blobs" do |t|'}

  - id: jpa-entities
    stack: JPA and Room
    species: data-model
    paths: ["**/src/{main,*Main}/**/*.{java,kt}"]
    pattern: |-
      (?mx-u) ^\s*/\*(?s:.*?)\*/
      | ^\s*(?:@\w+\s+)*@(?:(?:jakarta|javax)\.persistence\.)?Entity\b (?s:.*?) (?:^|\s)class\s+([A-Z]\w*)
    finds:
      - {path: src/main/java/shop/Order.java, text: "@Entity\n@IdClass(OrderKey.class)\npublic class Order {}", names: [Order]}
    skips:
      - {path: src/main/java/shop/Dated.java, text: "// @Entity\n@EntityListeners(Audit.class)\nclass Dated {}"}

  - id: sql-tables
    stack: SQL migrations
    species: data-model
    paths: ["**/{*migration*,*Migration*,migrate,schema,schemas,changelog}/**/*.sql", "**/{schema,structure}.sql"]
    exclude: ["**/{test,tests,fixtures,examples,vendor}/**", "**/{down,*.down,*_down,*.rollback,U[0-9]*__*}.sql"]
    # A rename makes a table too. Passed over: a file's down half, partitions, the migrator's own
    # tables, and the scratch copies with which a table is rebuilt.
    pattern: |-
      (?imx-u) ^\s*/\*(?s:.*?)\*/ | ^--\s*(?:\+goose\s+|\+migrate\s+|migrate:)down(?s:.*)
      | ^\s*(?: create\s+(?:unlogged\s+)?table\s+(?:if\s+not\s+exists\s+)?
              | alter\s+table\s+(?:if\s+exists\s+)?\S+\s+rename\s+to\s+ | rename\s+table\s+\S+\s+to\s+ )
        (?:["`\[]?(?:public|dbo|main)["`\]]?\.)?["`\[]?
        (?: (?:\w+["`\]]?\.["`\[]?)?
            (?: \w+["`\]]?\s+partition\s+of\b
              | (?: schema_(?:migrations|versions?) | migration_history | ar_internal_metadata | (?:_|te?mp_)\w+ | \w+_(?:new|old|te?mp|backup) )["`\]]?(?:[\s(;]|\z) )
          | ((?:\w+["`\]]?\.["`\[]?)?\w+)["`\]]?(?:[\s(;]|\z) )
    retired: |-
      (?imx-u) ^\s*/\*(?s:.*?)\*/ | ^--\s*(?:\+goose\s+|\+migrate\s+|migrate:)down(?s:.*)
      | ^\s*(?:drop|rename)\s+table\s+(?:if\s+exists\s+)?["`\[]?((?:\w+["`\]]?\.["`\[]?)?\w+)
      | ^\s*alter\s+table\s+(?:if\s+exists\s+)?["`\[]?((?:\w+["`\]]?\.["`\[]?)?\w+)["`\]]?\s+rename\s+to\b
    unless: [prisma-models, drizzle-tables, django-models, sqlalchemy-tables, rails-tables, jpa-entities]
    finds:
      - path: db/migrations/1_orders.sql
        text: |
          CREATE TABLE IF NOT EXISTS "public"."orders" (id int);
          create table baskets(id int);
          create table billing.orders (id int);
          create table drafts (id int);
          alter table baskets rename to carts;
          drop table drafts;
          -- migrate:down
          drop table orders;
        names: [orders, billing.orders, carts]
    skips:
      - {path: db/migrations/2_parts.sql, text: "-- create table old (id int);\ncreate table orders_eu partition of orders default;\ncreate table orders_new (id int);"}
      - {path: db/migrations/2_parts.down.sql, text: "create table drafts (id int);"}
