name: With the strategy eventual and minRunners, a change leaves no listener
description: >
  A change deletes the listener, and the strategy `eventual` makes the next one wait until there are no
  runners. The idle ones that minRunners keeps never end. Scaling the runner set to 0 by hand, as the
  reporter did, lets the listener come. 0.15.0 has no such strategy.
links:
  - https://github.com/actions/actions-runner-controller/issues/4432
  - https://github.com/actions/actions-runner-controller/issues/4563
tags: [library, "symptom:no-listener"]
format: 2
arc: 0.14.0
steps:
  - install: {chart: controller, values: {flags: {updateStrategy: eventual}}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {minRunners: 2}}}

  - name: The symptom
    expect: {objects: {kind: AutoscalingListener}, count: 0, within: 1m, for: 1m}
  - jobs: {runsOn: linux, count: 2, duration: 30m}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: update-waits-for-runners}, within: 11m}

  - name: The remedy
    patch: {objects: {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 0, patchID: 0}}}
  - expect: {jobs: {result: succeeded}, count: 2, within: 1h}
