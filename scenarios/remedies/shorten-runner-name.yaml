name: Runners register once their names are short enough
tags: [remedies]
format: 2
github: {runnerNameLimit: 30}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        runnerScaleSetName: a-long-name-for-linux
        scaleSetLabels: [linux]
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: shorten-runner-name}, within: 15m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 20m, for: 1m}
  - install: {chart: scale-set, name: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
