name: A scale set that is being deleted takes jobs again once it has gone and is installed anew
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 20m}
  - expect: {jobs: {state: running}, within: 5m}
  - uninstall: {name: linux}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [scale-set-terminating, scale-set-deleted], remedy: reinstall-once-gone}
      within: 15m

  - name: The remedy
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 15m, for: 1m}
  - install: {chart: scale-set, name: linux}

  - name: The result
    expect: {jobs: {id: 2, result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
