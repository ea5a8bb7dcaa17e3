name: Arkaik product map
description: Fails a change that leaves the product map behind, and shows what it changes in the product.

inputs:
  results:
    description: JUnit XML files to take test results from, one path or glob on each line.
  base:
    description: The revision to compare with. A pull request is compared with its target by default.
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: "true"
  working-directory:
    description: The folder from which the map is looked for.
    default: .
  name:
    description: The name of the report's artifact and of the comment. Each use in one workflow needs its own.
    default: product-map

# Every value reaches a script as a variable, so that no name or title can become shell.
runs:
  using: composite
  steps:
    - id: program
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/install" identify'

    - id: program-cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/arkaik-mcp
        key: ${{ steps.program.outputs.key }}

    - if: steps.program-cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        SOURCE_REPOSITORY: ${{ github.action_repository }}
        SOURCE_REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/install"'

    # The caches are saved by steps of their own, because a job that fails saves none by itself.
    - if: steps.program-cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/arkaik-mcp
        key: ${{ steps.program.outputs.key }}

    - id: code-cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.program.outputs.code-cache }}
        key: ${{ steps.program.outputs.key }}-code-${{ github.sha }}
        restore-keys: ${{ steps.program.outputs.key }}-code-

    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        RESULTS: ${{ inputs.results }}
        NAME: ${{ inputs.name }}
      run: '"$GITHUB_ACTION_PATH/check"'

    - if: ${{ !cancelled() && steps.check.outputs.report && steps.code-cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.program.outputs.code-cache }}
        key: ${{ steps.program.outputs.key }}-code-${{ github.sha }}

    - id: report
      if: ${{ !cancelled() && steps.check.outputs.report }}
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.check.outputs.report }}
        archive: false

    - if: ${{ !cancelled() && steps.check.outputs.summary }}
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        NAME: ${{ inputs.name }}
        SUMMARY: ${{ steps.check.outputs.summary }}
        REPORT_URL: ${{ steps.report.outputs.artifact-url }}
        PULL_REQUEST: ${{ inputs.comment == 'true' && github.event.pull_request.number || '' }}
      run: '"$GITHUB_ACTION_PATH/publish"'
