name: A runner is not preempted once it has the same priority
tags: [remedies]
format: 2
cluster: {nodes: [{name: pool, cpu: "4"}]}
steps:
  - apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec: {containers: [{name: runner, image: "example.com/runner:1", resources: {requests: {cpu: "3"}}}]}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 5m}
  - apply: &urgent
      apiVersion: v1
      kind: Pod
      metadata: {name: urgent}
      spec: {priorityClassName: high, containers: [{name: app, image: app, resources: {requests: {cpu: "3"}}}]}
  - expect: {findings: {id: failed-job, causes: pod-preempted, remedy: raise-priority}, within: 1m}
  - delete: {objects: {kind: Pod, name: urgent}}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {priorityClassName: high}}}}

  - name: The result
    wait: 20m
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 5m}
  - apply: *urgent
  - expect: {jobs: {result: succeeded}, within: 6m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
