name: The controller may patch a listener's pod
description: >
  It changes the labels and annotations of a running listener, which the Role of older charts does
  not allow.
tags: ["trait:chartPatchesListenerPods"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: listener, namespace: arc-systems}
      spec: {serviceAccountName: arc-gha-rs-controller, containers: [{name: main, image: busybox}]}
  - only: before
    as: system:serviceaccount:arc-systems:arc-gha-rs-controller
    patch: {objects: {kind: Pod, name: listener}, merge: {metadata: {labels: {team: build}}}}
    error: {code: 403, message: {$contains: cannot patch resource "pods"}}
  - only: after
    as: system:serviceaccount:arc-systems:arc-gha-rs-controller
    patch: {objects: {kind: Pod, name: listener}, merge: {metadata: {labels: {team: build}}}}
  - only: after
    expect:
      objects: {kind: Pod, name: listener}
      all: {metadata: {labels: {team: build}}}
