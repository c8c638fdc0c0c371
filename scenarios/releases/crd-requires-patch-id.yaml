name: A runner set needs no patchID, and a runner no URL
description: >
  The CRDs no longer require these fields, so that a patch may remove one whose value is zero.
tags: ["trait:crdRequiresPatchId"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - only: before
    apply: &runner-set
      apiVersion: actions.github.com/v1alpha1
      kind: EphemeralRunnerSet
      metadata: {name: bare, namespace: default}
      spec: {replicas: 0, ephemeralRunnerSpec: {spec: {containers: [{name: runner}]}}}
    error: {code: 422, message: {$contains: "spec.patchID: Required value"}}
  - only: after
    apply: *runner-set
  - only: after
    expect:
      objects: {kind: EphemeralRunnerSet}
      all: {spec: {patchID: {$exists: false}}}
