name: A runner on a silent node is replaced once the Node is deleted
tags: [remedies]
format: 2
cluster:
  nodes: [{name: system}, {name: runners, count: 2, labels: {pool: runners}, taints: ["pool=runners:NoSchedule"]}]
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        template: {spec: {nodeSelector: {pool: runners}, tolerations: [{key: pool, operator: Exists}]}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: loseNode}
  - expect:
      findings: {id: dead-slot, causes: [pod-status-stale, node-unreachable, fault-struck], remedy: restore-node}
      within: 15m

  - name: The remedy
    delete: {objects: {kind: Node, status: {conditions: [{type: Ready, status: Unknown}]}}}

  - name: The result
    expect: {runners: {online: true}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
