name: pytest
extensions: [py]
files: '(^|/)(test_[^/]*|[^/]*_tests?|tests)\.py$'
manifests: [pyproject.toml, setup.py, setup.cfg, pytest.ini, manage.py, requirements.txt]
address: module
additions: ['(?s)\[.*$']
lists_attempts: true
skipped: '@(pytest\.mark|unittest)\.skip[\n(]'
rules:
  - {is: suite, nodes: [class_definition]}
  - {is: test, nodes: [function_definition], named: '^test', unless: '@(pytest\.)?fixture'}
