name: Scale sets and runner sets report a phase
description: >
  The CRDs gained `status.phase`, which older ones would prune.
tags: ["trait:crdPhases"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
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
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {phase: {$exists: false}}}
      within: 1m
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {phase: Running}}
      within: 1m
  - only: before
    expect:
      objects: {kind: EphemeralRunnerSet}
      all: {status: {phase: {$exists: false}}}
      within: 1m
  - only: after
    expect:
      objects: {kind: EphemeralRunnerSet}
      all: {status: {phase: Running}}
      within: 1m
