name: oRPC
languages: [TypeScript]
finds: [endpoints]
packages: ["@orpc/server", "@orpc/client"]
transport: '/o?rpc/\{'
rules:
  - call: "@orpc/server.**.handler"
    is: orpc.Procedure
    router: ""
    route: {method: RPC, code: "{0}"}
  - call: ["@orpc/server.**.router|RPCHandler", "@orpc/openapi.**.OpenAPIHandler"]
    is: orpc.Router
    router: ""
    mount: {routers: "{0}"}
  - call: "@orpc/server.**.use|input|output|meta|route|errors"
    is: "@orpc/server.os"
    uses: []
  - call: "@orpc.*.createORPCClient|createRouterClient|create*Utils"
    is: orpc.Client
    set: {router: []}
    uses: []
  - call: "orpc.Client.**.key|queryKey|infiniteKey|mutationKey"
  - call: "orpc.Client.**.call|queryOptions|infiniteOptions|mutationOptions|experimental_*Options"
    is: orpc.Result
    request: {method: RPC, path: "/{$1}"}
  - call: "orpc.Client.**"
    is: orpc.Result
    request: {method: RPC, path: "/{$1}", is_guess: true}
examples:
  - |
    screen /
    endpoint lamp.list
    endpoint lamp.add
    endpoint lamp.clear
    calls / -> lamp.list
    calls / -> lamp.add
    -- package.json --
    {"dependencies": {"next": "15", "@orpc/server": "1"}}
    -- app/rpc/[[...rest]]/route.ts --
    import { os } from "@orpc/server";
    import { RPCHandler } from "@orpc/server/fetch";
    const open = os.$context().use(() => {});
    const lamp = { list: open.handler(() => []), add: open.input(z).handler(() => {}), clear: open.handler(() => {}) };
    const handler = new RPCHandler({ lamp });
    export const POST = (request) => handler.handle(request);
    -- app/page.tsx --
    import { createORPCClient } from "@orpc/client";
    import { createTanstackQueryUtils } from "@orpc/tanstack-query";
    const client = createORPCClient(link), orpc = createTanstackQueryUtils(client);
    export default function Home() {
      useQuery(orpc.lamp.list.queryOptions());
      return <button key={orpc.lamp.clear.key()} onClick={() => client.lamp.add({})} />;
    }
