# An entity has the mark `entity` in place of `table`, because calling its getters is no query.
name: Doctrine ORM
languages: [PHP]
finds: [tables]
packages: [doctrine/orm, Doctrine.ORM]
rules:
  - annotation: Doctrine.ORM.Mapping.Entity
    table: &table "{$target:annotation('Table').name~plain|$target:annotation('Table').value~plain|$target:name:snake}"
    alias: ["{$target:name}", "{$target:name}Repository", "{repositoryClass:name}"]
    set: {table: [], entity: *table}
  - call: Doctrine.ORM.Mapping.JoinTable
    table: "{name~plain|0~plain}"
  # A repository's name is an alias of its entity's table.
  - base: "Doctrine.**.EntityRepository|ServiceEntityRepository"
    set: {repository: "{$target:name}"}
  - call: "Doctrine.**.EntityRepository|ServiceEntityRepository.find*|count|matching|createQueryBuilder"
    query: "{@repository}"
  - call: "**.getRepository"
    query: "{0.@entity}"
    gives: "{0:annotation('Entity').repositoryClass:classes:instance}"
  - call: "**.from|update|join|leftJoin|innerJoin|find|persist|remove|delete"
    if: "{0.@entity}"
    query: "{0.@entity}"
rewrites:
  plain: [['[`"]', ""]]
examples:
  - |
    endpoint GET /lamps
    endpoint POST /bulbs
    table lamps
    table light_bulb
    table lamp_bulbs
    queries GET /lamps -> lamps
    queries POST /bulbs -> light_bulb
    -- composer.json --
    {"require": {"symfony/framework-bundle": "7", "doctrine/orm": "3"}}
    -- src/All.php --
    <?php
    use Doctrine\ORM\Mapping as ORM;
    use Symfony\Component\Routing\Attribute\Route;
    #[ORM\Table(name: 'lamps')] #[ORM\Entity(repositoryClass: Lamps::class)]
    class Lamp { #[ORM\JoinTable(name: 'lamp_bulbs')] private $bulbs; }
    #[ORM\Entity] class LightBulb {}
    class Lamps extends \Doctrine\ORM\EntityRepository {}
    class Shop {
        #[Route('/lamps')] public function all(Lamps $lamps) { $lamps->findAll(); (new LightBulb)->getName(); }
        #[Route('/bulbs', methods: ['POST'])] public function add($manager) { $manager->persist(new LightBulb()); }
    }
