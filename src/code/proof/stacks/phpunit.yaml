name: PHPUnit
extensions: [php]
files: 'Test(Case)?\.php$'
manifests: [composer.json]
address: package
additions: ['(?s) with data set .*$']
skipped:
  in_test: '^(\$this->|self::|static::)markTest(Skipped|Incomplete)\('
rules:
  - {is: suite, nodes: [class_declaration]}
  - {is: test, nodes: [method_declaration], named: '^test', unless: '(private|protected) '}
  - {is: test, nodes: [method_declaration], annotated: '[\[,\\] *Test *[\],(]'}
  - {is: test, nodes: [method_declaration], commented: '@test([^A-Za-z]|$)'}
