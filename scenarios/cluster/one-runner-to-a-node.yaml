name: The autoscaler adds a node for each runner that keeps the others away
tags: [cluster]
format: 2
cluster: {nodes: [{name: pool, min: 1, max: 10}]}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          metadata: {labels: {pool: linux}}
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {pool: linux}}}
  - always: {objects: {kind: Node}, count: {$lte: 4}}
  - jobs: {runsOn: linux, count: 4, duration: 5m}
  - expect: {jobs: {state: running}, count: 4, within: 4m}
