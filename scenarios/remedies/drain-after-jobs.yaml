name: A drain waits for a job once a PodDisruptionBudget covers the runners
tags: [remedies]
format: 2
cluster:
  nodes:
    - {name: system, labels: {pool: system}}
    - {name: runners, count: 2, labels: {pool: runners}, taints: ["pool=runners:NoSchedule"]}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template: {spec: {nodeSelector: {pool: runners}, tolerations: [{key: pool, operator: Exists}]}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 5m}
  - drain: &drain {nodesOf: {namespace: arc-runners}}
  - expect: {findings: {id: failed-job, causes: pod-drained, remedy: drain-after-jobs}, within: 1m}

  - name: The remedy
    apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: runners, namespace: arc-runners}
      spec: {maxUnavailable: 0, selector: {}}

  - name: The result
    wait: 20m
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 5m}
  - drain: *drain
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: failed-job}, count: 1, all: {count: 1}}
