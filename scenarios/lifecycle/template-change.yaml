name: A changed runner template reaches new runners, and running jobs are left to finish
description: >
  With the update strategy `immediate`, a new runner set and listener start at once, beside the old
  set's busy runners. With `eventual`, the controller removes the listener and waits for those runners
  to finish, so no job starts in the meantime.
tags: [lifecycle]
format: 2
variants:
  immediate: {}
  eventual: {set: {arc.flags.updateStrategy: eventual}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {state: running}, within: 3m}
  - expect:
      objects: {kind: EphemeralRunnerSet, status: {runningEphemeralRunners: 1}}
      save: {old: metadata.uid}
      within: 1m
  - upgrade:
      name: linux
      values:
        template:
          spec:
            containers: [{name: runner, image: "example.com/runner:2", command: [/home/runner/run.sh]}]
  - wait: 30s
  - jobs: {runsOn: linux, duration: 1m}
  - only: immediate
    expect: {jobs: {state: running}, count: 2, within: 2m}
  - only: eventual
    expect: {jobs: {id: 2, runner: {$exists: false}}, for: 8m}
  - only: eventual
    expect: {objects: {kind: AutoscalingListener}, count: 0}
  - expect: {jobs: {id: 2, state: running}, within: 5m}
  - expect: {objects: {kind: Pod, spec: {containers: [{image: "example.com/runner:2"}]}}}
  - expect: {jobs: {result: succeeded}, count: 2, within: 12m}
  - expect: {objects: {kind: EphemeralRunnerSet}, count: 1, all: {metadata: {uid: {$not: {$saved: old}}}}, within: 2m}
  - expect: {findings: {}, count: 0}
