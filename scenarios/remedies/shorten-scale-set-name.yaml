name: Jobs that run together have their own workflow pods once the name is shorter
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        runnerScaleSetName: &long a-scale-set-with-a-name-of-44-characters-xyz
        scaleSetLabels: [linux]
        containerMode: &mode {type: kubernetes-novolume}
  - jobs: {runsOn: linux, count: 2}
  - expect:
      findings: {id: failed-job, causes: workflow-pod-names-collide, remedy: shorten-scale-set-name}
      within: 15m
  - expect: {jobs: {result: succeeded}, within: 5m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - install: {chart: scale-set, name: linux, values: {containerMode: *mode}}

  - name: The result
    jobs: {runsOn: linux, count: 2}
  - expect: {jobs: {result: succeeded}, count: 3, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
