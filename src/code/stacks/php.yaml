name: PHP
languages: [PHP]
rules:
  - call: require
    inside: "{0:import}"
  - call: foreach
    gives: "{0:each(1)}"
  - call: [glob, "**.File.glob"]
    gives: "{0:files}"
  - call: sprintf
    gives: "{0:format($rest)}"
  - call: "trim|ltrim|rtrim|strtolower"
    gives: "{0}"
  - call: array_merge
    unless: "{$all:keys}"
    gives: "{$all}"
  - call: dirname
    gives: "{0:text}/.."
examples:
  - |
    endpoint GET /shop/v1/lamps
    endpoint GET /shop/v1/bulbs
    endpoint GET /shop/count
    table lamps
    queries GET /shop/count -> lamps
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
    Route::get('count', fn (Stock\Counts $counts) => $counts->all());
    -- database/schema.sql --
    create table lamps (id int);
    -- app/Stock.php --
    <?php
    namespace Stock;
    interface Counts { public function all(): int; }
    class SqlCounts implements Counts {
        private const TABLE = 'lamps';
        public function all(): int {
            $table = self::TABLE;
            return \DB::scalar(<<<SQL
                SELECT count(*)
    FROM $table
    WHERE lit
    SQL);
        }
    }
  - |
    endpoint GET /lamps
    table lamps
    table bulbs
    queries GET /lamps -> lamps
    -- composer.json --
    {"require": {"laravel/framework": "^12"}}
    -- database/migrations/schema.sql --
    create table lights (id int);
    create table bulbs (id int);
    -- database/migrations/2026_01_01_rename.php --
    <?php Schema::rename('lights', 'lamps');
    -- routes/web.php --
    <?php
    class Lamp {}
    class Bulb {}
    function load($kind) {
        return match ($kind) { Lamp::class => DB::table('lamps'), Bulb::class => DB::table('bulbs') };
    }
    Route::get('lamps', fn () => load(Lamp::class));
  - |
    endpoint GET /api/lamps
    endpoint GET /api/bulbs
    -- composer.json --
    {"require": {"laravel/framework": "^12"}}
    -- routes/web.php --
    <?php
    Route::prefix('api')->group(function () {
        foreach (glob(__DIR__ . '/parts/*.php') as $part) { require $part; }
        \App\Bulbs::routes();
    });
    -- routes/parts/lamps.php --
    <?php
    Route::get('lamps', fn () => []);
    -- app/Bulbs.php --
    <?php
    namespace App;
    use Illuminate\Support\Facades\Route;
    class Bulbs { public static function routes() { Route::get('bulbs', fn () => []); } }
