name: Scaling down passes over a busy runner
description: >
  The listener marks a runner that has a job, and scaling down does not even ask GitHub to
  remove it. The mark that counts was jobRequestId, and is now jobId.
tags: ["trait:busyByJobId"]
format: 2
github: {flow: acquire}
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - only: before
    expect: {objects: {kind: EphemeralRunner, status: {jobRequestId: {$gt: 0}}}, within: 5m}
  - only: after
    expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, within: 5m}
  - wait: 5s
  - patch: {objects: {kind: EphemeralRunnerSet}, merge: {spec: {replicas: 0, patchID: 0}}}
  - expect: {logs: {message: Deleting ephemeral runners (scale down)}, within: 1s}
  - expect: {calls: {operation: removeRunner}, count: 0, for: 1m}
