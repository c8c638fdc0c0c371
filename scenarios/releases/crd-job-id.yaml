name: A busy runner's status names its job
description: >
  The CRD gained `status.jobId`, by which the controller now tells that a runner is busy.
tags: ["trait:crdJobId"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {objects: &busy {kind: EphemeralRunner, status: {jobRepositoryName: {$exists: true}}}, within: 5m}
  - only: before
    expect:
      objects: *busy
      all: {status: {jobId: {$exists: false}}}
  - only: after
    expect:
      objects: *busy
      all: {status: {jobId: {$exists: true}}}
