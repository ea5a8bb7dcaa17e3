name: Alamofire and Moya
languages: [Swift]
finds: [requests]
packages: [Alamofire, Moya, "CombineMoya", "RxMoya"]
rules:
  - call: "MoyaProvider.**.request|requestPublisher"
    request: {method: "{0.method}", path: "{0.path}", base: "{0.baseURL}"}
  - call: "AF|Alamofire|Session.**.upload"
    request: {method: "{method} | POST", path: "{to}"}
  # A router makes its own `URLRequest`.
  - call: "AF|Alamofire|Session.**.request|download"
    request:
      method: "{method|0.@httpMethod|0:code.asURLRequest().@httpMethod} | GET"
      path: "{0.@url|0:code.asURLRequest().@url|0}"
examples:
  - |
    screen LampsScreen
    endpoint GET /lamps
    endpoint POST /lamps
    endpoint PUT /lamps
    endpoint GET /bulbs
    endpoint GET /shades
    calls LampsScreen -> POST /lamps
    calls LampsScreen -> PUT /lamps
    calls LampsScreen -> GET /bulbs
    -- server/app.js --
    require("express")().get("/lamps", () => {}).post("/lamps", () => {}).put("/lamps", () => {})
      .get("/bulbs", () => {}).get("/shades", () => {});
    -- ios/Lamps.swift --
    import Alamofire
    import Moya
    import SwiftUI
    extension URL { static let server = URL(string: "http://localhost:3000")! }
    enum Stock: TargetType {
      case bulbs, shades
      var baseURL: URL { URL.server }
      var method: Moya.Method { .get }
      var path: String { switch self { case .bulbs: "/bulbs"; case .shades: "/shades" } }
    }
    struct Save: URLRequestConvertible {
      func asURLRequest() -> URLRequest {
        var request = URLRequest(url: URL.server.appending(path: "lamps"))
        request.httpMethod = "PUT"
        return request
      }
    }
    struct LampsScreen: View {
      let stock = MoyaProvider<Stock>()
      var body: some View {
        Button("Add") { AF.request("\(URL.server)/lamps", method: .post).response { _ in } }
        Button("Save") { AF.request(Save()) }
        Button("Count") { stock.request(Stock.bulbs) { _ in } }
      }
    }
