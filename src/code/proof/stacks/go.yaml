name: Go
extensions: [go]
files: '_test\.go$'
manifests: [go.mod]
address: import_path
# A testify suite's method, and a subtest whose name is computed.
additions: ['^Test[^/]*/', '(?s)/.*$']
set_up: '^(TestMain|\[(build|setup) failed\]|Failure)$'
lists_attempts: true
skipped:
  in_test: '^(t|f|(s|suite)\.T\(\))\.Skip(f|Now)?\('
rules:
  - {is: test, nodes: [function_declaration], named: '^(Test|Fuzz)', unless: 'testing\.M\)'}
  - {is: test, nodes: [method_declaration], named: '^Test'}
  - {is: test, nodes: [call_expression], call: '^(t|s|suite)\.Run$', in_test: true}
