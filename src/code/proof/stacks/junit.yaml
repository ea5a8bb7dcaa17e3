name: JUnit
extensions: [java, kt]
files: '(^|/)([a-z][A-Za-z]*Test|tests?|it)/|(Tests?|IT)\.[a-z]+$'
manifests: [build.gradle, build.gradle.kts, pom.xml]
apps:
  - {packages: [org.springframework*, io.ktor.plugin, ktor-server*, io.quarkus*, io.micronaut*], platforms: []}
  - {packages: [android, com.android.*, libs.plugins.android*], platforms: [android]}
address: package
# A parameter's types and number, and the target of a multiplatform test.
additions: ['(?s)[(\[{].*$']
set_up: '^(initializationError|executionError|classMethod)$'
lists_attempts: true
display_name: '@(?:DisplayName\(|(?:Parameterized|Repeated)Test\([^"@]*name *= *)[ \n]*"((?:[^"\\]|\\.)*)"'
placeholders: '\{[A-Za-z0-9]+\}'
skipped:
  head: '@(Disabled|Ignore)([^A-Za-z]|$)'
rules:
  - {is: suite, nodes: [class_declaration, object_declaration]}
  - is: test
    nodes: [method_declaration, function_declaration]
    annotated: '@(Parameterized|Repeated)Test\([^"@]*name *='
  # Without that `name`, Gradle lists these under their parameters or their number alone.
  - is: test
    nodes: [method_declaration, function_declaration]
    annotated: '@([a-z.]+\.)?(ParameterizedTest|TestTemplate)'
    reported_as: ["[*] *"]
  - is: test
    nodes: [method_declaration, function_declaration]
    annotated: '@([a-z.]+\.)?RepeatedTest'
    reported_as: ["repetition * of *"]
  - is: test
    nodes: [method_declaration, function_declaration]
    annotated: '@([a-z.]+\.)?(Test|TestFactory)[^A-Za-z]'
