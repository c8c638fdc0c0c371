name: A pod of higher priority preempts a busy runner
tags: [cluster]
format: 2
cluster: {nodes: [{name: pool, cpu: "4"}]}
variants:
  preempted: {}
  protected: {set: {linux.template.spec.priorityClassName: high}}
steps:
  - apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {template: {spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {requests: {cpu: "3"}}}]}}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 3m}
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: urgent}
      spec: {priorityClassName: high, containers: [{name: app, image: app, resources: {requests: {cpu: "3"}}}]}
  - {only: preempted, expect: {findings: {id: failed-job, causes: pod-preempted}, within: 1m}}
  - {only: protected, expect: {jobs: {result: succeeded}, within: 6m}}
  - expect: {objects: {kind: Pod, name: urgent, status: {phase: Running}}, within: 1m}
