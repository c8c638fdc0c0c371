name: arcsim
description: Check a repository's ARC installs, or run scenarios, with annotations and an HTML report.
inputs:
  command:
    description: "`check`, `run`, or `merge` for the shards of a run."
    default: check
  paths:
    description: The files and folders to give it, one to a line. Each may have wildcards.
    default: .
  arguments:
    description: Further flags, with spaces between them. Quotes have no meaning here.
    default: ""
  version:
    description: The tag of the release to download. The default is the ref that this action is used at.
    default: ""
  artifact:
    description: The name of the artifact that gets the report. It must differ between the jobs of a run.
    default: arcsim-report
outputs:
  reports:
    description: The folder with report.html, results.json and results.xml.
    value: ${{ steps.run.outputs.reports }}
runs:
  using: composite
  steps:
    - name: Download arcsim
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action_download"'
      env:
        ARCSIM_REPOSITORY: ${{ github.action_repository || github.repository }}
        ARCSIM_TAG: ${{ inputs.version || github.action_ref }}
    - id: run
      name: Run arcsim
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action_run"'
      env:
        ARCSIM_COMMAND: ${{ inputs.command }}
        ARCSIM_PATHS: ${{ inputs.paths }}
        ARCSIM_ARGUMENTS: ${{ inputs.arguments }}
    - name: Keep the report
      if: ${{ always() && steps.run.outputs.reports }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.run.outputs.reports }}
