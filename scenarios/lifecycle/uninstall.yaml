name: Uninstalling a scale set waits for its job, and then leaves nothing
description: >
  Helm deletes everything at once, but the chart's Secret, Role and binding have a finalizer. The
  controller needs them to remove the runners and the scale set from GitHub, and releases them last.
tags: [lifecycle]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 3m}
  - expect: {runners: {online: true}, count: 3, within: 1m}
  - uninstall: {name: linux}
  - name: The idle runners and the listener go at once
    expect: {runners: {}, count: 1, all: {busy: true}, within: 1m}
  - expect: {objects: {kind: AutoscalingListener}, count: 0}
  - expect: {objects: {kind: Secret, name: linux-gha-rs-github-secret, metadata: {deletionTimestamp: {$exists: true}}}}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 2m}
  - expect: {scaleSets: {}, count: 0}
  - expect: {runners: {}, count: 0}
  - expect: {objects: {kind: Secret}, count: 0}
  - expect: {objects: {kind: Role, namespace: arc-runners}, count: 0}
  - uninstall: {name: arc}
  - expect: {objects: {kind: Pod}, count: 0, within: 1m}
  - expect: {findings: {}, count: 0}
