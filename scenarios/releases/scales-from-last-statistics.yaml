name: A count of no assigned jobs lowers the listener's target
description: >
  GitHub's count drops to 0 in a message that completes no job. Up to 0.13.1 the listener takes
  that for no news and keeps its target. From 0.14.0 the target follows the count.
tags: ["trait:scalesFromLastStatistics"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
github: {statisticsMessages: true}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {jobs: {state: running}, within: 5m}
  - fault: {assignedJobsSkew: -1}
  - wait: 2m
  - only: before
    expect: {objects: &one {kind: EphemeralRunnerSet, spec: {replicas: 1}}, count: 1}
  - only: after
    expect: {objects: *one, count: 0}
