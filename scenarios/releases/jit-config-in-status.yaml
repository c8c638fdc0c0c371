name: A runner's credentials leave its status
description: >
  Up to 0.12.1 anyone who may read a runner may read its JIT config. Later it is only in the
  Secret, which then also records who the runner is.
tags: ["trait:jitConfigInStatus"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - only: before
    expect: {objects: {kind: EphemeralRunner, status: {runnerJITConfig: {$exists: true}}}}
  - only: after
    expect:
      objects: {kind: Secret, name: {$contains: -runner-}}
      all:
        data: {runnerId: {$exists: true}, runnerName: {$exists: true}, scaleSetId: {$exists: true}}
