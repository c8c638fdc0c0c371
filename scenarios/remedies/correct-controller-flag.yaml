name: The controller starts once its log level is one that it knows
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, values: {flags: {logLevel: verbose}}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: controller-not-running, remedy: correct-controller-flag}
      within: 15m

  - name: The remedy
    upgrade: {name: arc, values: {flags: {logLevel: info}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
