name: RSpec
extensions: [rb]
files: '_spec\.rb$'
manifests: [Gemfile]
address: file
skipped: '^(RSpec\.)?x'
rules:
  - {is: suite, nodes: [call], call: '^(RSpec\.)?[xf]?(describe|context|feature)$'}
  - {is: test, nodes: [call], call: '^[xf]?(it|specify|example|scenario)$'}
  - {is: test, nodes: [call], call: '^it_behaves_like$', reported_as: ["behaves like {name} *"]}
