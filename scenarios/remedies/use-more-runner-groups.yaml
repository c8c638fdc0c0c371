name: A scale set in a full runner group gets runners in another
tags: [remedies]
format: 2
github: {runnerGroupLimit: 2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: other, values: {minRunners: 2}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: use-more-runner-groups}, within: 15m}

  - name: The remedy
    uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 1, within: 20m, for: 1m}
  - install: {chart: scale-set, name: linux, values: {runnerGroup: build}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
