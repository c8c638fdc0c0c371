name: A listener's objects are deleted together
description: >
  A finalizer holds the listener's pod. Older controllers wait for the pod before they delete
  anything else; newer ones do not.
tags: ["trait:listenerTeardownInOnePass"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - patch:
      objects: {kind: Pod, labels: {app.kubernetes.io/component: runner-scale-set-listener}}
      merge: {metadata: {finalizers: [example.com/hold]}}
  - delete: {objects: {kind: AutoscalingListener}}
  - wait: 1m
  - only: before
    expect: {objects: &role {kind: Role, namespace: arc-runners, name: {$regex: -listener$}}}
  - {only: after, expect: {objects: *role, count: 0}}
