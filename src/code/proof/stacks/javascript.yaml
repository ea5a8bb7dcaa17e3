name: Playwright
extensions: [ts, tsx, mts, cts, js, jsx, mjs, cjs]
files: '[._-](test|spec|e2e|cy)\.[a-z]+$|(^|/)(__tests__|tests?|specs?|e2e)/'
# A file that gets `test` from the project's own fixtures still takes a `page`.
text: '@playwright/|test\.(describe|step)[ (.]|async \(\{[^})]{0,100}(?-u:\bpage\b)'
manifests: [package.json]
platforms: [web]
address: file
additions: ['^\[[^\]]*\] ']
skipped: '^[A-Za-z.]*\.(skip|fixme)[ (.]'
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
  - {packages: [react-native, expo], platforms: [ios, android]}
  - packages: [react-dom, react-router*, next, vue, nuxt, svelte, "@angular/core", solid-js, preact, lit, astro]
    platforms: [web]
  - {packages: [express, fastify, hono, koa, "@nestjs/core", "@trpc/server", "@hapi/hapi"], platforms: []}
backend: '(^|/)(backend|server)/'
address: nothing
placeholders: '%[sdifjopO#$]|\$[A-Za-z0-9_#][A-Za-z0-9_.]*'
skipped: '^x|^[A-Za-z.]*\.(skip|todo)[ (.]'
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
