name: Gherkin
extensions: [feature]
address: nothing
placeholders: '<[^<>]*>'
