name: A listener on a lost node is not replaced until the node is gone
description: |
  When a node goes silent, Kubernetes marks it after 50 seconds and deletes its pods five minutes
  later. With no kubelet to confirm their end, they stay Terminating. The listener's pod has a fixed
  name, so ARC cannot make another, and jobs wait. Deleting the Node frees the name; in a group that
  scales, the autoscaler does that after 20 minutes.
tags: [cluster]
format: 2
cluster:
  nodes:
    - &system {name: system, count: 1, labels: {pool: system}}
    - {name: edge, count: 2, labels: {pool: edge}}
variants:
  fixed-group: {}
  scalable-group: {cluster: {nodes: [*system, {name: edge, min: 2, max: 3, labels: {pool: edge}}]}}
steps:
  - install: {chart: controller, values: {nodeSelector: {pool: system}}}
  - install:
      chart: scale-set
      name: linux
      values: {listenerTemplate: {spec: {containers: [{name: listener}], nodeSelector: {pool: edge}}}}
  - expect: {scaleSets: {session: true}, within: 5m}
  - fault: {pods: {name: {$contains: listener}}, do: loseNode}
  - expect: {objects: &lost {kind: Node, status: {conditions: [{type: Ready, status: Unknown}]}}, within: 1m}
  - jobs: {runsOn: linux}
  - expect:
      objects: {kind: Pod, name: {$contains: listener}, metadata: {deletionTimestamp: {$exists: true}}}
      within: 6m
      for: 10m
  - only: fixed-group
    expect: {jobs: {runner: {$exists: true}}, count: 0, for: 2h}
  - only: fixed-group
    delete: {objects: *lost}
  - expect: {jobs: {result: succeeded}, within: 15m}
