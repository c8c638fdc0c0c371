name: When every node is lost, nothing is evicted until another node is ready
tags: [cluster]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: loseNode}
  - expect: {objects: {kind: Pod, metadata: {deletionTimestamp: {$exists: true}}}, count: 0, for: 15m}
  - name: The autoscaler replaces the node
    expect: {runners: {online: true}, within: 20m}
