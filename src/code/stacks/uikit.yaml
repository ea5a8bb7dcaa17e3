name: UIKit
languages: [Swift]
packages: [UIKit]
platforms: [ios]
# An app in SwiftUI has a few view controllers too, which are parts of its screens.
is_fallback: true
rules:
  - base: "**.UIViewController|UITableViewController|UICollectionViewController"
    if: "{$target:name~concrete:nonempty}"
    screen: {name: "{$target:name}", code: "{$target}", also: "{$target:methods}"}
rewrites:
  concrete: [['^(Base|Abstract).*|.*BaseViewController$', ""]]
examples:
  - |
    screen LampViewController
    endpoint GET /lamps
    calls LampViewController -> GET /lamps
    -- server/app.js --
    require("express")().get("/lamps", () => {});
    -- ios/Lamps.swift --
    import UIKit
    class BaseViewController: UIViewController {}
    class LampViewController: BaseViewController {
      override func viewDidLoad() { URLSession.shared.dataTask(with: URL(string: "\(host)/lamps")!) }
    }
