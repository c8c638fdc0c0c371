name: A scale set that the controller deleted for its version stays once the two match
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, version: 0.13.1}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [scale-set-deleted-by-controller, version-mismatch]
        remedy: reinstall-matching-version
      within: 15m

  - name: The remedy
    uninstall: {name: linux}
  - wait: 1m
  - install: {chart: scale-set, name: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
