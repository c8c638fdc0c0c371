name: The listener notes a started job's id on its runner
description: >
  From 0.13.0 an EphemeralRunner's status has jobId, by which the controller knows that it is
  busy.
tags: ["trait:reportsJobId"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {objects: {kind: EphemeralRunner, status: {jobRequestId: 1}}, within: 5m}
  - only: before
    expect: {objects: &named {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, count: 0}
  - only: after
    expect: {objects: *named, count: 1}
