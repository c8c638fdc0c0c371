name: The autoscaler evicts a busy runner from an underused node, unless it is told not to
tags: [cluster]
format: 2
cluster: {nodes: [{name: pool, min: 1, max: 2, cpu: "4", consolidateAfter: 2m}]}
variants:
  evicted: {}
  safe-to-evict: {set: {linux.template.metadata.annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}}}
  do-not-disrupt: {set: {linux.template.metadata.annotations: {karpenter.sh/do-not-disrupt: "true"}}}
steps:
  - install: {chart: controller}
  - name: Nothing controls this pod, so its node stays
    apply: {apiVersion: v1, kind: Pod, metadata: {name: fixed}, spec: {containers: [{name: app, image: app}]}}
  - name: This one fills the first node for a while
    apply: {apiVersion: v1, kind: Pod, metadata: {name: large}, spec: {containers: [{name: app, image: app, resources: {requests: {cpu: "4"}}}]}}
  - install:
      chart: scale-set
      name: linux
      values: {template: {spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {requests: {cpu: "1"}}}]}}}
  - jobs: {runsOn: linux, duration: 15m}
  - expect: {jobs: {state: running}, within: 5m}
  - expect: {jobs: {state: running}, for: 5m}
  - delete: {objects: {kind: Pod, name: large}}
  - {only: evicted, expect: {findings: {id: failed-job, causes: pod-consolidated}, within: 3m}}
  - {only: [safe-to-evict, do-not-disrupt], expect: {jobs: {result: succeeded}, within: 11m}}
  - expect: {objects: {kind: Node}, count: 1, within: 5m}
