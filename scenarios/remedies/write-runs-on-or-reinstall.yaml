name: Labels that were added later reach GitHub when the scale set is installed afresh
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: linux, values: {scaleSetLabels: [gpu]}}
  - jobs: {runsOn: gpu}
  - expect: {findings: {id: job-waiting, causes: labels-sent-once, remedy: write-runs-on-or-reinstall}, within: 15m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu]}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
