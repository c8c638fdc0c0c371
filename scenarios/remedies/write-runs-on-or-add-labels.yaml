name: A job with a label too many runs once it drops that, or the scale set has it
tags: [remedies]
format: 2
variants: {runs-on: {}, labels: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: [linux, gpu]}
  - expect:
      findings: {id: job-waiting, causes: scale-set-lacks-labels, remedy: write-runs-on-or-add-labels}
      within: 15m

  - name: The remedy
    only: runs-on
    cancel: {jobs: {}}
  - {only: runs-on, jobs: {runsOn: linux}}
  - name: The remedy
    only: labels
    uninstall: {name: linux}
  - {only: labels, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}}
  - {only: labels, install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu]}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
