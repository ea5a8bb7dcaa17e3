name: URLSession
languages: [Swift]
finds: [requests]
rules:
  # A URL is a text, unless it is put together from components.
  - call: [URL, Foundation.URL]
    gives: "{relativeTo}/{string} | {string}"
  - call: URLComponents
    set: {url: "{string|url}"}
  - call: URLRequest
    set: {url: ["{url.@url}{url.@path} | https://{url.@host}{url.@path} | {url.@path|url.@url}", "{url}"]}
  - call: "**.data|bytes|download|upload|dataTask|downloadTask|uploadTask|dataTaskPublisher"
    if: "{for|with}"
    request: {method: "{for.@httpMethod|with.@httpMethod} | GET", path: "{for.@url|with.@url|for|with}"}
  - call: "**.data|bytes|download"
    if: "{from}"
    request: {method: GET, path: "{from.@url}{from.@path} | https://{from.@host}{from.@path} | {from.@path|from.@url|from}"}
  - call: "**.appendingPathComponent|appending"
    if: "{0|path|component|components}"
    gives: "{$self}/{0|path|component} | {$self}/{$all:join('/')}"
  - call: text.appending|trimmingCharacters|addingPercentEncoding|lowercased|uppercased|dropFirst
    gives: "{$self}"
  - call: String
    gives: "{format:format($all)} | {0}"
  - call: list.joined
    gives: "{$self:join(separator)}"
examples:
  - |
    screen LampsScreen
    endpoint GET /v1/lamps
    endpoint GET /v1/lamps/{id}
    endpoint DELETE /v1/lamps/{id}
    endpoint GET /v1/bulbs
    endpoint POST /v1/bulbs
    endpoint GET /v1/shades
    calls LampsScreen -> GET /v1/lamps
    calls LampsScreen -> DELETE /v1/lamps/{id}
    calls LampsScreen -> POST /v1/bulbs
    -- server/app.js --
    require("express")().get("/v1/lamps", () => {}).get("/v1/lamps/:id", () => {}).delete("/v1/lamps/:id", () => {})
      .get("/v1/bulbs", () => {}).post("/v1/bulbs", () => {}).get("/v1/shades", () => {});
    -- ios/Api.swift --
    enum Verb: String { case get = "GET", post = "POST", delete = "DELETE" }
    enum Route {
      case lamps, lamp(id: String), remove(String)
      var path: String {
        switch self {
        case .lamps: "lamps"
        case .lamp(let id), .remove(let id): "lamps/\(id)"
        }
      }
      func verb() -> Verb {
        switch self {
        case .remove: return .delete
        default: return .get
        }
      }
    }
    struct Resource {
      let path: String
      var verb: Verb = .get
      static var newBulb: Self { .init(path: "/v1/bulbs", verb: .post) }
    }
    final class Api {
      static let shared = Api()
      let base = URL(string: "https://api.lamps.example/v1")!
      func send(_ route: Route) async throws {
        var request = URLRequest(url: base.appendingPathComponent(route.path))
        switch route {
        case .lamps: request.httpMethod = "GET"
        default: request.httpMethod = route.verb().rawValue
        }
        let (data, _) = try await URLSession.shared.data(for: request)
      }
      func send(resource: Resource, then done: () -> Void) {
        var components = URLComponents()
        components.path = resource.path
        guard let url = components.url else { return }
        var request = URLRequest(url: url)
        request.httpMethod = resource.verb.rawValue
        URLSession.shared.dataTask(with: request) { _, _, _ in done() }.resume()
      }
    }
    -- ios/Lamps.swift --
    import SwiftUI
    struct LampsScreen: View {
      let chosen: Route
      var body: some View {
        Button("Remove") { Api.shared.send(.remove(id)) }.task {
          try await Api.shared.send(.lamps)
          try await Api.shared.send(chosen)
          Api.shared.send(resource: .newBulb) {}
          URLSession.shared.data(from: URL(string: "https://elsewhere.example/v1/shades")!)
        }
      }
    }
