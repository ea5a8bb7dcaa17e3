name: PHP
languages: [PHP]
rules:
  - call: require
    inside: "{0:import}"
  - call: foreach
    gives: "{0:each(1)}"
  - call: sprintf
    gives: "{0:format($rest)}"
  - call: "trim|ltrim|rtrim|strtolower"
    gives: "{0}"
  - call: dirname
    gives: "{0:text}/.."
examples:
  - |
    endpoint GET /shop/v1/lamps
    endpoint GET /shop/v1/bulbs
    -- composer.json --
    {"require": {"laravel/framework": "^12"}}
    -- routes/web.php --
    <?php
    Route::prefix('shop')->group(fn () => require sprintf('%s/v1/api.php', __DIR__));
    -- routes/v1/api.php --
    <?php
    foreach (['lamps' => fn () => [], 'bulbs' => fn () => []] as $path => $list) {
        Route::get("v1/$path", $list);
    }
