name: Rust
extensions: [rs]
text: '#\[([a-z_]+::)*(rs)?test'
manifests: [Cargo.toml]
address: crate
# A case of rstest or test-case is a function in a module that has the test's name.
additions: ['::[^:]*$', '(::[^:]*){2}$']
skipped:
  head: '#\[ignore'
rules:
  - {is: suite, nodes: [mod_item]}
  - {is: test, nodes: [function_item], annotated: '#\[([a-z_]+::)*(rstest|test|test_case)[\](]'}
