name: A runner's status has no place for its credentials
description: >
  Older CRDs have `status.runnerJITConfig`, which anyone who may read runners can see.
tags: ["trait:crdJitConfigInStatus"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
  - expect: {runners: {online: true}, within: 5m}
  - only: before
    expect:
      objects: {kind: EphemeralRunner}
      all: {status: {runnerJITConfig: {$exists: true}}}
  - only: after
    expect:
      objects: {kind: EphemeralRunner}
      all: {status: {runnerJITConfig: {$exists: false}}}
