name: RSpec
extensions: [rb]
files: '_spec\.rb$'
manifests: [Gemfile]
address: file
skipped:
  head: '^(RSpec\.)?x|,[ \n]*((skip|pending): *(true|["''])|:(skip|pending) *(=> *(true|["''])|[,)]|$))'
  in_test: '^(skip|pending)(\(? *("[^"]*"|''[^'']*'')\)?)?$'
rules:
  - {is: suite, nodes: [call], call: '^(RSpec\.)?[xf]?(describe|context|feature)$'}
  - {is: test, nodes: [call], call: '^[xf]?(it|specify|example|scenario)$'}
  - {is: test, nodes: [call], call: '^it_behaves_like$', is_shared: true, reported_as: ["behaves like {name} *"]}
