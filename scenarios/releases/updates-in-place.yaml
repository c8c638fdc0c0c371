name: A template change keeps the runner set and the listener
description: >
  From 0.15.0 the one runner set gets a new revision. Its idle runners are replaced and its busy
  ones finish, and the listener never stops.
tags: ["trait:updatesInPlace"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 5m}
  - expect: {runners: {online: true, busy: false}, within: 5m}
  - expect: {objects: {kind: EphemeralRunnerSet}, save: {set: metadata.uid}}
  - upgrade: {name: linux, values: {template: {spec: {terminationGracePeriodSeconds: 77}}}}
  - expect: {objects: {kind: Pod, spec: {terminationGracePeriodSeconds: 77}}, within: 2m}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - only: before
    expect: {objects: &kept {kind: EphemeralRunnerSet, metadata: {uid: {$saved: set}}}, count: 0, within: 1m}
  - only: after
    expect: {objects: *kept, all: {metadata: {name: linux}, status: {appliedActionableRevision: 1}}}
  - {only: before, expect: {calls: {operation: openSession}, count: 2}}
  - {only: after, expect: {calls: {operation: openSession}, count: 1}}
