name: JAX-RS and Quarkus
languages: [Java, Kotlin]
finds: [endpoints]
packages: [jakarta.ws.rs, javax.ws.rs, "quarkus-rest*"]
rules:
  - file: 'resources/application\.(?:properties|ya?ml)$'
    if: "{$self['quarkus.http.root-path']|$self['quarkus.rest.path']}"
    global_prefix: "{$self['quarkus.http.root-path']:expanded?}/{$self['quarkus.rest.path']:expanded?}"
  - annotation: jakarta|javax.ws.rs.ApplicationPath
    global_prefix: "{0|value}"
  - annotation: jakarta|javax.ws.rs.Path
    if: "{$target:classes}"
    unless: "{$target:annotation('RegisterRestClient')}"
    router: "{0|value}"
  # A class without a path is a sub-resource, whose place isn't known.
  - annotation: jakarta|javax.ws.rs.GET|POST|PUT|PATCH|DELETE
    if: "{@router}"
    route: {method: "{$name}", path: "{$target:annotation('Path').value?}", code: "{$target}"}
examples:
  - |
    endpoint GET /api/lamps
    endpoint PUT /api/lamps/{id}
    -- Lamps.java --
    import jakarta.ws.rs.*;
    @ApplicationPath("api") class Shop extends Application {}
    @Path("/lamps") class Lamps {
      @GET void all() {}
      @PUT @Path("{id}") void change() {}
    }
    @Path("/rates") @RegisterRestClient interface Bank { @GET void rates(); }
