name: Symfony
languages: [PHP, Schema]
finds: [endpoints]
packages: [symfony/framework-bundle, Symfony.Component.Routing]
rules:
  - call: Symfony.Component.Routing.import
    keep: {name: "routes {0}", value: "{1}"}
  - annotation: Symfony.Component.Routing.**.Route
    if: "{$target:classes}"
    set: {start: "{0|path}"}
    route:
      method: &method "{methods} | GET"
      prefix: &prefix "{'routes %s':format($file~up):kept|'routes %s':format($file~up~up):kept|'routes %s':format($file~up~up~up):kept}"
      path: "{0~plain|path~plain}"
      code: "{$target.__invoke:code}"
      unless: "{$target.__invoke:annotation('Route')}"
  - annotation: Symfony.Component.Routing.**.Route
    route: {method: *method, prefix: *prefix, path: "{@start~plain?}/{0~plain|path~plain?}", code: "{$target}"}
rewrites:
  up: [['/?[^/]*$', ""]]
  plain: [['\.\{_format\}', ""], ['<[^>]*>', ""]]
examples:
  - |
    endpoint GET /api/lamps/{id}
    endpoint PUT /api/lamps/{id}
    endpoint GET /
    -- composer.json --
    {"require": {"symfony/framework-bundle": "7"}}
    -- config/routes.yaml --
    api:
      resource: ../src/Api/
      prefix: /api
    -- src/Api/Lamps.php --
    <?php
    use Symfony\Component\Routing\Attribute\Route;
    #[Route('/lamps')]
    class Lamps {
        #[Route(path: '/{id<\d+>}', methods: ['GET', 'PUT'])]
        public function one() {}
        public function helper() {}
    }
    -- src/Controller/Home.php --
    <?php
    use Symfony\Component\Routing\Attribute\Route;
    #[Route('/')]
    class Home { public function __invoke() {} }
