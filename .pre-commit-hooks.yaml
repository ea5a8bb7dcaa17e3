# It runs the arkaik-mcp on the PATH, so that the hook and the agent read the code alike.
- id: arkaik-check
  name: The product map is in step with the code
  entry: arkaik-mcp check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
