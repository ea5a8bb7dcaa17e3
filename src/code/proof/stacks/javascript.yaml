name: Playwright
extensions: [ts, tsx, mts, cts, js, jsx, mjs, cjs]
files: '[._-](test|spec|e2e|cy)\.[a-z]+$|(^|/)(__tests__|tests?|specs?|e2e)/'
# A file that gets `test` from the project's own fixtures still takes a `page`.
text: '@playwright/|test\.(describe|step)[ (.]|async \(\{[^})]{0,100}(?-u:\bpage\b)'
manifests: [package.json]
platforms: [web]
address: file
additions: ['^\[[^\]]*\] ']
skipped:
  head: '^[A-Za-z.]*\.(skip|fixme)[ (.]'
  in_test: &skip '^test\.(skip|fixme)\([ \n]*(true[ \n]*[,)]|\))'
  around: *skip
expected_to_fail:
  head: '^test\.fail[.(]'
  in_test: &fail '^test\.fail\([ \n]*(true[ \n]*[,)]|\))'
  around: *fail
rules:
  - {is: suite, nodes: [call_expression], call: '^(test\.)?describe(\.(only|skip|fixme|serial|parallel))*$'}
  - {is: test, nodes: [call_expression], call: '^(test|it|setup)(\.(only|skip|fixme|fail))*$'}
---
name: Jest and Vitest
extensions: [ts, tsx, mts, cts, js, jsx, mjs, cjs]
files: '[._-](test|spec|e2e|cy)\.[a-z]+$|(^|/)(__tests__|tests?|specs?|e2e)/'
manifests: [package.json]
apps:
  - {packages: [react-native-web], platforms: [web, ios, android]}
  - {packages: [react-native, expo, "@testing-library/react-native"], platforms: [ios, android]}
  - packages: ["@capacitor/core", "@capacitor/ios", "@capacitor/android", cordova, cordova-ios, cordova-android]
    platforms: [web, ios, android]
  - packages: [react-dom, react-router*, next, vue, nuxt, svelte, "@angular/core", solid-js, preact, lit, astro,
      "@testing-library/react"]
    platforms: [web]
  - {packages: [express, fastify, hono, koa, "@nestjs/core", "@trpc/server", "@hapi/hapi"], platforms: []}
drivers:
  - {files: '\.cy\.[a-z]+$|(^|/)cypress/', text: '(?-u:\b)cy\.(visit|mount)\(', platforms: [web]}
backend: '(^|/)(backend|server)/'
address: nothing
placeholders: '%[sdifjopO#$]|\$[A-Za-z0-9_#][A-Za-z0-9_.]*'
skipped:
  head: '^x|^[A-Za-z.]*\.(skip|todo)[ (.]|,[ \t\n]*\{([^{}]*[ ,\t\n])?(skip|todo) *: *(true|["''`])[^{}]*\}[ ,\t\n)]*$'
  in_test: '^(t|ctx|context|this)\.(skip|todo)\(("[^"]*"|''[^'']*'')?\)'
expected_to_fail:
  head: '^[A-Za-z.]*\.(fails|failing)[ (.]|,[ \t\n]*\{([^{}]*[ ,\t\n])?fails *: *true[^{}]*\}[ ,\t\n)]*$'
rules:
  - is: suite
    nodes: [call_expression]
    call: '^([xf]?describe|suite|context)(\.[A-Za-z]+(\(\))?)*\.(each|for)\(\)$'
    is_template: true
  - is: suite
    nodes: [call_expression]
    call: '^([xf]?describe|suite|context)(\.(only|skip|todo|concurrent|sequential|shuffle|(skipIf|runIf)\(\)))*$'
  - is: test
    nodes: [call_expression]
    call: '^([xf]?it|x?test)(\.[A-Za-z]+(\(\))?)*\.(each|for)\(\)$'
    is_template: true
  - is: test
    nodes: [call_expression]
    call: '^([xf]?it|x?test)(\.(only|skip|todo|concurrent|sequential|fails|failing|(skipIf|runIf)\(\)))*$'
