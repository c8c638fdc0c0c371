name: A deleted runner does not wait for its pod
description: >
  A finalizer holds a runner's pod. Up to 0.10.1 the runner stays for as long as the pod does.
tags: ["trait:runnerTeardownInOnePass"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - patch:
      objects: {kind: Pod, namespace: arc-runners}
      merge: {metadata: {finalizers: [example.com/hold]}}
  - delete: {objects: {kind: EphemeralRunner}}
  - wait: 1m
  - only: before
    expect:
      objects: &leaving {kind: EphemeralRunner, metadata: {deletionTimestamp: {$exists: true}}}
  - {only: after, expect: {objects: *leaving, count: 0}}
