name: PHP
languages: [PHP]
rules:
  - call: require
    inside: "{0:import}"
  - call: sprintf
    gives: "{0:format($rest)}"
  - call: "trim|ltrim|rtrim|strtolower"
    gives: "{0}"
  - call: dirname
    gives: "{0:text}/.."
  - call: [env, config]
    if: "{1}"
    gives: "{1}"
examples:
  - |
    endpoint GET /shop/v1/lamps
    -- composer.json --
    {"require": {"laravel/framework": "^12"}}
    -- routes/web.php --
    <?php
    Route::prefix(env('SHOP', 'shop'))->group(fn () => require sprintf('%s/v1/api.php', __DIR__));
    -- routes/v1/api.php --
    <?php
    Route::get('v1' . '/lamps', fn () => []);
