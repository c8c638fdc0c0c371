name: A change that a reconciler does not read no longer wakes it
description: >
  Each reconcile of a runner reads its JIT Secret. A new label on the runner's pod used to cause
  one.
tags: ["trait:filtersTriggers"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - wait: 10s
  - name: labelled
    patch: {objects: {kind: Pod, namespace: arc-runners}, merge: {metadata: {labels: {seen: "yes"}}}}
  - wait: 5s
  - only: before
    expect: {requests: &reads {verb: get, resource: secrets, name: {$contains: -runner-}}, since: labelled, count: 1}
  - {only: after, expect: {requests: *reads, since: labelled, count: 0}}
