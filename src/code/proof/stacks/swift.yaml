name: XCTest and Swift Testing
extensions: [swift]
files: 'Tests?(/|\.swift$)'
manifests: [Package.swift]
apps:
  - {packages: [vapor, hummingbird], platforms: []}
platforms: [ios]
address: nothing
additions: ['(?s)\(.*$']
catch_all: SwiftTesting
lists_attempts: true
display_name: '@(?:Test|Suite)\([ \n]*"((?:[^"\\]|\\.)*)"'
skipped:
  head: '\.disabled\((\)|")'
  in_test: '^throw XCTSkip\('
rules:
  - {is: suite, nodes: [class_declaration]}
  - {is: test, nodes: [function_declaration], annotated: '@Test[^A-Za-z]'}
  - {is: test, nodes: [function_declaration], annotated: 'func test[^ (]* *\(\)', unless: '(private|static) '}
