name: A runner whose pod fails in a job gets no second pod
description: >
  Its credentials are spent, so another pod could take no work. From 0.13.0 the runner is
  deleted instead.
tags: ["trait:deletesRunnerThatFailedJob"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect:
      objects: {kind: EphemeralRunner, status: {jobDisplayName: {$exists: true}}}
      within: 5m
  - wait: 1s
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - only: before
    expect: {objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}, within: 1m}
  - only: after
    expect:
      objects: {kind: EphemeralRunner, metadata: {deletionTimestamp: {$exists: true}}}
      within: 5s
