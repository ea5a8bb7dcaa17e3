name: React (with TanStack Query, SWR and Zustand)
languages: [TypeScript]
finds: [screens]
packages: [react, preact, swr, zustand, "@tanstack/*", react-query]
guards: '^(auth|validateRequest|(get|require|ensure|check|verify)\w*(Session|Auth|CurrentUser)|requireUser\w*|(has|check|require)\w*Permissions?)$'
rules:
  - call: "react|preact.**.useCallback|memo|forwardRef|cache|useEffectEvent"
    gives: "{0}"
  - call: "react|preact.**.useMemo"
    gives: "{0()}"
    uses: "{0}"
  # The list of dependencies is not called.
  - call: "react|preact.**.useEffect|useLayoutEffect"
    uses: "{0}"
  - call: react.useState
    if: "{0:code()|0:code}"
    gives: ["{0:code()|0:code}", setter]
    uses: "{0}"
  - call: react.useRef
    gives: "{0:code|$here:under('current')}"
  - call: ["react.lazy", "next.dynamic", "@loadable.component"]
    gives: "{0()}"
  - base: react.Component|PureComponent
    uses: "{$self:methods}"
  # What a provider offers counts where it is taken, and the provider's own calls for nobody.
  - call: react.createContext
    is: react.Context
    set: {context: "{$here}", initial: "{0}"}
    keep: {name: "{@context}", value: "{0:code}"}
  - call: [react.Context, react.Context.Provider]
    keep: {name: "{@context}", value: "{0.value}"}
  - call: react.useContext|use
    gives: "{0.@context:kept|0.@initial}"

  - call: "@tanstack.*.queryOptions|infiniteQueryOptions|mutationOptions"
    gives: "{0}"
  # A hook may make several mutations, of which each component takes one.
  - call: ["@tanstack.*.useMutation|createMutation|injectMutation", react-query.useMutation]
    is: tanstack.Mutation
    set: {runs: ["{$all}", "{0:values}", "{0:code():values}"]}
    uses: []
  # Without a function of its own, a query's key goes to the one that is configured for all.
  - call: "@tanstack.*.useQuery|useSuspenseQuery|useInfiniteQuery"
    if: "{0.queryKey.0:path}"
    unless: "{0.queryFn}"
    request: {method: GET, path: "{0.queryKey.0:path}", is_guess: true}
  - call: "@tanstack.*.useQuery|useSuspenseQuery|useInfiniteQuery"
    if: "{0.queryKey.0:path}"
    uses: ["{0.queryFn:called(0)}", "{0}"]
  - call: "@tanstack.**.invalidateQueries|setQueryData|getQueryData|cancelQueries|removeQueries|resetQueries"
    uses: []
  # A key goes to its fetcher. The fetcher that is configured for all is taken to get it.
  - call: [swr, swr.immutable|infinite|mutation|preload]
    if: ["{0}", "{1:code}"]
    set: {key: "{0:code()|0}"}
    uses: ["{1:called(@key)}", "{2}"]
  - call: [swr, swr.immutable|infinite]
    request: {method: GET, path: "{0:path|0.0:path|0:code():path}", base: "{@base}", is_guess: true}

  - call: ["@ai-sdk.*.useChat|useCompletion|useObject|experimental_useObject", ai.react.useChat|useCompletion, ai.*ChatTransport]
    unless: "{0.transport}"
    request: {method: POST, path: "{0.api} | /api/{$name~chat}", is_guess: true}

  - call: ["zustand.**.create|createStore|createWithEqualityFn", zustand]
    if: "{0}"
    gives: "{0():selecting}"
  - call: "zustand.**.useStore|useStoreWithEqualityFn"
    gives: "{1(0.@value)|1|0.@value}"
  - call: "zustand.**.persist|devtools|immer|subscribeWithSelector|useShallow"
    gives: "{0}"

  # An editor's extension has its views and handlers run wherever the editor is given it.
  - call: "@tiptap.**.create|extend|configure"
    set: {runs: ["{@runs}", "{0:values}"]}
    uses: []
rewrites:
  chat: [['.*Chat.*', chat], [useCompletion, completion]]
examples:
  - |
    screen /
    screen /stock
    endpoint GET /api/lamps
    endpoint POST /api/lamps
    endpoint DELETE /api/lamps
    endpoint PUT /api/lamps
    endpoint GET /api/lamps/{id}
    calls /stock -> GET /api/lamps/{id}
    calls / -> POST /api/lamps
    calls /stock -> DELETE /api/lamps
    calls /stock -> GET /api/lamps
    -- package.json --
    {"dependencies": {"next": "15", "react": "19"}}
    -- app/api/lamps/route.js --
    export const GET = () => [], POST = () => [], DELETE = () => [], PUT = () => [];
    -- app/api/lamps/[id]/route.js --
    export const GET = () => [];
    -- lib/context.js --
    import { createContext } from "react";
    export const Lamps = createContext(null);
    -- lib/lamps.jsx --
    import { useCallback, useContext } from "react";
    import { Lamps } from "./context";
    import { create } from "zustand";
    const send = (method) => fetch("/api/lamps", { method });
    export function LampsProvider({ children }) {
      const add = useCallback(() => send("POST"), []);
      return <Lamps.Provider value={{ add, save: () => send("PUT") }}>{children}</Lamps.Provider>;
    }
    export const useLamps = () => useContext(Lamps);
    export const useStock = create(() => ({ id: "", clear: () => send("DELETE"), save: () => send("PUT") }));
    -- app/page.jsx --
    import { useLamps } from "../lib/lamps";
    export default function Home() {
      const { add } = useLamps();
      return <button onClick={add} />;
    }
    -- app/stock/page.jsx --
    import useSWR from "swr";
    import { useStock } from "../../lib/lamps";
    export default function Stock() {
      useSWR("/api/lamps");
      useSWR(`/api/lamps/${useStock().id}`);
      return <button onClick={useStock((state) => state.clear)} />;
    }
  - |
    screen /
    screen /about
    endpoint GET /api/lamps
    calls / -> GET /api/lamps
    -- package.json --
    {"dependencies": {"next": "15", "react": "19"}}
    -- app/api/lamps/route.js --
    export const GET = () => [];
    -- lib/editor.jsx --
    import { Node, ReactNodeViewRenderer } from "@tiptap/react";
    function LampView() { fetch("/api/lamps"); }
    export const rich = [Node.create({ addNodeView: () => ReactNodeViewRenderer(LampView) }).configure({})];
    export const plain = [Node.create({ name: "note" })];
    -- app/page.jsx --
    import { useEditor } from "@tiptap/react";
    import { rich } from "../lib/editor";
    export default function Home() { useEditor({ extensions: rich }); }
    -- app/about/page.jsx --
    import { useEditor } from "@tiptap/react";
    import { plain } from "../../lib/editor";
    export default function About() { useEditor({ extensions: plain }); }
  - |
    screen /
    endpoint GET /api/lamps
    endpoint POST /api/lamps
    endpoint PUT /api/lamps
    endpoint PATCH /api/lamps
    endpoint DELETE /api/lamps
    calls / -> GET /api/lamps
    calls / -> POST /api/lamps
    calls / -> PUT /api/lamps
    calls / -> PATCH /api/lamps
    -- package.json --
    {"dependencies": {"next": "15", "react": "19"}}
    -- app/api/lamps/route.js --
    export const GET = () => [], POST = () => [], PUT = () => [], PATCH = () => [], DELETE = () => [];
    -- lib/lamps.tsx --
    import { createContext } from "react";
    import { create } from "zustand";
    const send = (method) => fetch("/api/lamps", { method });
    const List = () => { send("GET"); }, Edit = () => { send("PATCH"); }, Bin = () => { send("DELETE"); };
    export const tabs = [{ title: "All", panel: <List /> }], links = [{ path: "/bin", panel: <Bin /> }];
    export const editors = [{ kind: "lamp", Form: Edit }];
    class Backend { add() { send("POST"); } }
    export const Shop = createContext<Backend | null>(null);
    export const useStock = create((set, get) => ({ close: () => get().save(), save: () => send("PUT") }));
    -- app/page.tsx --
    import { useContext } from "react";
    import { Shop, editors, links, tabs, useStock } from "../lib/lamps";
    export default function Home({ kind }) {
      useContext(Shop).add();
      useStock().close();
      const { Form } = editors.find((it) => it.kind === kind);
      return <div>{links.length}{tabs[kind].panel}<Form /></div>;
    }
