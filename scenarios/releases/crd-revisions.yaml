name: The CRDs keep the revisions by which a runner set is updated in place
description: >
  Older CRDs prune them, and a scale set's `observedGeneration` too.
tags: ["trait:crdRevisions"]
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
      spec: {patchID: 0, actionableRevision: 2}
  - patch:
      objects: {kind: EphemeralRunnerSet}
      subresource: status
      merge: {status: {currentReplicas: 0, appliedActionableRevision: 1, finishedRunnerCleanupPatchID: 7}}
  - patch:
      objects: {kind: AutoscalingRunnerSet}
      subresource: status
      merge: {status: {observedGeneration: 1}}
  - only: before
    expect:
      objects: {kind: EphemeralRunnerSet}
      all:
        spec: {actionableRevision: {$exists: false}}
        status: {$exactly: {currentReplicas: 0}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {observedGeneration: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: EphemeralRunnerSet}
      all:
        spec: {actionableRevision: 2}
        status: {appliedActionableRevision: 1, finishedRunnerCleanupPatchID: 7}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {status: {observedGeneration: 1}}
