name: A new runner group no longer leaves the old listener behind
description: >
  A listener's name depends on the runner group. Up to 0.14.2 the old listener stays, and keeps the
  session that the new one needs.
tags: [reconcilers]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - upgrade: {name: linux, values: {runnerGroup: build}}
  - expect: {scaleSets: {group: build}, within: 1m}
  - wait: 1m

  - name: The symptom
    only: before
    expect:
      objects: {kind: AutoscalingListener}
      count: 1
      knownFailure: only the listener of the present name is looked for
  - name: The fix
    only: after
    expect: {objects: {kind: AutoscalingListener}, count: 1}
