name: A listener can be marked as stopped
description: >
  The CRD has `spec.phase`, which older ones prune.
tags: ["trait:crdListenerPhase"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - apply:
      apiVersion: actions.github.com/v1alpha1
      kind: AutoscalingListener
      metadata: {name: bare, namespace: default}
      spec: {phase: Stopped}
  - only: before
    expect:
      objects: {kind: AutoscalingListener}
      all: {spec: {phase: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: AutoscalingListener}
      all: {spec: {phase: Stopped}}
  - only: after
    patch: {objects: {kind: AutoscalingListener}, merge: {spec: {phase: Paused}}}
    error: {code: 422, message: {$contains: Unsupported value}}
