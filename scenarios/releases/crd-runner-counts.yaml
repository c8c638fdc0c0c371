name: Statuses no longer count runners
description: >
  The counts are pruned. Older CRDs require `currentReplicas`, and so refuse a runner set's first
  status if it has only a phase.
tags: ["trait:crdRunnerCounts"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunnerSet
      metadata: {name: bare, namespace: default}
      spec: {patchID: 0}
  - only: before
    patch:
      objects: {kind: EphemeralRunnerSet}
      subresource: status
      merge: {status: {phase: Running}}
    error: {code: 422, message: {$contains: "status.currentReplicas: Required value"}}
  - only: after
    patch:
      objects: {kind: EphemeralRunnerSet}
      subresource: status
      merge: {status: {phase: Running}}
  - patch:
      objects: {kind: AutoscalingRunnerSet}
      subresource: status
      merge: {status: {currentRunners: 3, runningEphemeralRunners: 3}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {currentRunners: 3, runningEphemeralRunners: 3}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {currentRunners: {$exists: false}, runningEphemeralRunners: {$exists: false}}}
