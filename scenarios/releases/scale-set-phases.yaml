name: Scale sets and runner sets report a phase
description: >
  From 0.14.0 both have status.phase, and a scale set has an annotation that hashes its spec and
  labels.
tags: ["trait:scaleSetPhases"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {metadata: {annotations: {actions.github.com/change-hash: {$exists: false}}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all:
        metadata: {annotations: {actions.github.com/change-hash: {$exists: true}}}
        status: {phase: Running}
  - only: after
    expect:
      objects: {kind: EphemeralRunnerSet, status: {$exactly: {phase: Running, currentReplicas: 0}}}
