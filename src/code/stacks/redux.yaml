name: Redux Toolkit
languages: [TypeScript]
finds: [requests]
packages: ["@reduxjs/toolkit"]
rules:
  - call: "@reduxjs.toolkit.**.createAsyncThunk|withTypes"
    if: "{1:code}"
    gives: "{1}"
  - call: "@reduxjs.toolkit.**.fetchBaseQuery"
    set: {base: "{0.baseUrl}"}
  - call: ["@reduxjs.toolkit.**.createApi", "redux.Api.injectEndpoints|enhanceEndpoints"]
    is: redux.Api
    set: {base: "{0.baseQuery.@base}", endpoints: "{0.endpoints()}"}
    uses: []
  - call: "?.query|mutation|infiniteQuery"
    if: "{0.query:code|0.queryFn:code}"
    gives: "{0}"
  # A hook is named after its endpoint.
  - call:
      - "redux.Api.useLazy*Query|use*InfiniteQuery|use*Query|use*Mutation"
      - "redux.Api.endpoints.*.initiate|useQuery|useLazyQuery|useMutation"
    is: redux.Result
    set: {endpoint: "{@endpoints[$1:uncapitalized]}"}
    request: {method: "{@endpoint.query().method:text} | GET", path: "{@endpoint.query():text|@endpoint.query().url}", base: "{@base}"}
    uses: "{@endpoint.queryFn}"
examples:
  - |
    screen /
    endpoint GET /api/lamps
    endpoint POST /api/lamps
    endpoint PUT /api/lamps
    endpoint DELETE /api/lamps
    calls / -> GET /api/lamps
    calls / -> POST /api/lamps
    calls / -> DELETE /api/lamps
    -- package.json --
    {"dependencies": {"next": "15"}}
    -- app/api/lamps/route.js --
    export const GET = () => [], POST = () => [], PUT = () => [], DELETE = () => [];
    -- lib/lamps.js --
    import { createAsyncThunk } from "@reduxjs/toolkit";
    import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
    export const clear = createAsyncThunk("clear", () => fetch("/api/lamps", { method: "DELETE" }));
    const api = createApi({ baseQuery: fetchBaseQuery({ baseUrl: "/api" }), endpoints: () => ({}) });
    export const { useListQuery, useAddLampMutation } = api.injectEndpoints({
      endpoints: (build) => ({
        list: build.query({ query: () => "lamps" }),
        addLamp: build.mutation({ query: (body) => ({ url: "lamps", method: "POST", body }) }),
        save: build.mutation({ query: (body) => ({ url: "lamps", method: "PUT", body }) }),
      }),
    });
    -- app/page.jsx --
    import { clear, useAddLampMutation, useListQuery } from "../lib/lamps";
    export default function Home({ dispatch }) {
      useListQuery();
      useAddLampMutation();
      return <button onClick={() => dispatch(clear())} />;
    }
