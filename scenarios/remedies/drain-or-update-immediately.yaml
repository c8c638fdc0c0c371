name: An update that waits for idle runners goes on with the strategy `immediate`
tags: [remedies]
format: 2
arc: 0.14.0
steps:
  - install: {chart: controller, values: {flags: {updateStrategy: eventual}}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {minRunners: 2}}}
  - wait: 1m
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {jobs: {state: running}, within: 5m}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [no-listener, update-waits-for-runners]
        remedy: drain-or-update-immediately
      within: 15m

  - name: The remedy
    upgrade: {name: arc, values: {flags: {updateStrategy: immediate}}}

  - name: The result
    expect: {jobs: {id: 2, result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
