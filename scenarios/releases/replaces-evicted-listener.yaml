name: An evicted listener is replaced
description: >
  An evicted pod may have no container status. Older controllers look only at that status, and
  so leave the scale set without a listener.
tags: ["trait:replacesEvictedListener"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {pods: {labels: {app.kubernetes.io/component: runner-scale-set-listener}}, do: evict}
  - jobs: {runsOn: linux}
  - only: before
    expect: {objects: {kind: Pod, status: {reason: Evicted}}, within: 1m, for: 30m}
  - {only: after, expect: {jobs: {result: succeeded}, within: 10m}}
