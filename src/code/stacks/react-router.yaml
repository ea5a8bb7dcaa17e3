name: React Router
languages: [TypeScript]
finds: [screens]
packages: [react-router, react-router-dom, "@react-router/dev", wouter]
platforms: [web]
has_absolute_routes: true
rules:
  # A route with children is their layout.
  - call: "react-router|react-router-dom|wouter.Route"
    router: "{0.path}"
    mount: {routers: "{0.children:as('react-router.Route')}"}
    screen:
      if: "{0.path|0.index}"
      unless: ["{0.children:as('react-router.Route'):routers}", "{0.path:has('*')}", "{0.path:has('/*')}"]
      code: "{0.element:component|0.Component:component|0.component:component|0.lazy:component|0.render:component|0.children:component}"
      also: ["{0.loader}", "{0.action}"]
  - call: "react-router|react-router-dom.createBrowserRouter|createHashRouter|createMemoryRouter|useRoutes"
    mount: {routers: "{0:as('react-router.Route')}"}
  - call: "react-router|react-router-dom.createRoutesFromElements"
    gives: "{0}"
examples:
  - |
    screen /
    screen /lamps/{id}
    screen /cart
    -- package.json --
    {"dependencies": {"react": "19", "react-router-dom": "6"}}
    -- src/pages.jsx --
    export const Home = () => <p />, Lamp = () => <p />, Frame = () => <p />, SignedIn = ({ children }) => children;
    -- src/Cart.jsx --
    export default function Cart() {}
    -- src/main.jsx --
    import { lazy } from "react";
    import { createBrowserRouter, Navigate, Route } from "react-router-dom";
    import { Frame, Home, Lamp, SignedIn } from "./pages";
    const Cart = lazy(() => import("./Cart"));
    createBrowserRouter([
      { path: "/", element: <Frame />, children: [
        { index: true, Component: Home },
        { path: "lamps", children: [{ path: ":id", element: <SignedIn><Lamp /></SignedIn> }] },
        { path: "old", element: <Navigate to="/" /> },
      ] },
    ]);
    export const More = () => <Route element={<Frame />}><Route path="cart" element={<Cart />} /></Route>;
