name: An idle runner is Pending, and is no dead slot
description: >
  From 0.15.0 a runner is Running only while it has a job.
tags: ["trait:runnerPhaseFollowsJob"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: before, expect: {objects: {kind: EphemeralRunner, status: {phase: Running, ready: true}}, for: 15m}}
  - {only: after, expect: {objects: {kind: EphemeralRunner, status: {phase: Pending, ready: true}}, for: 15m}}
  - expect: {findings: {}, count: 0}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner, status: {phase: Running, jobId: {$exists: true}}}, within: 30s}
