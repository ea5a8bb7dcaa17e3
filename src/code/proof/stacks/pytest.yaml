name: pytest
extensions: [py]
files: '(^|/)(test_[^/]*|[^/]*_tests?|tests)\.py$'
manifests: [pyproject.toml, setup.py, setup.cfg, pytest.ini, manage.py, requirements.txt]
drivers:
  # Appium's tests import from Selenium too.
  - {text: '(?m)^(from|import) appium|AppiumBy', platforms: [ios, android]}
  - {text: '(?m)^(from|import) (playwright|selenium|splinter)|(?-u:\b)page\.goto\(', platforms: [web]}
address: module
additions: ['(?s)\[.*$']
lists_attempts: true
skipped:
  head: '@(pytest\.mark|unittest)\.skip[\n(]'
  in_test: '^(pytest\.skip|self\.skipTest)\('
  around: '^pytest\.skip\(|^pytestmark *= *(pytest\.mark\.skip(\((?s:.*)\))?$|[\[(](?s:.*)mark\.skip(?-u:\b))'
rules:
  - {is: suite, nodes: [class_definition]}
  - {is: test, nodes: [function_definition], named: '^test', unless: '@(pytest\.)?fixture'}
