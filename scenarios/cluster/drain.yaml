name: A drain ends a running job, unless something makes it wait
description: >
  A budget with minAvailable counts the runners' pods. One with maxUnavailable would need their
  owner's replicas, which an EphemeralRunner does not have, so it allows no eviction either.
tags: [cluster]
format: 2
cluster: {nodes: [{name: system}, {name: runners, labels: {pool: runners}, taints: ["pool=runners:NoSchedule"]}]}
variants:
  evicted: {}
  min-available: {}
  max-unavailable: {}
  pre-stop:
    set:
      linux.template.spec.terminationGracePeriodSeconds: 600
      "linux.template.spec.containers[0].lifecycle": {preStop: {exec: {command: [sh, -c, sleep 400]}}}
  local-storage: {set: {linux.template.spec.volumes: [{name: work, emptyDir: {}}]}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            nodeSelector: {pool: runners}
            tolerations: [{key: pool, operator: Exists}]
            containers: [{name: runner, image: "example.com/runner:1"}]
  - only: min-available
    apply: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: &budget {name: runners, namespace: arc-runners}, spec: {minAvailable: 1000, selector: {}}}
  - only: max-unavailable
    apply: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: *budget, spec: {maxUnavailable: 1, selector: {}}}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {jobs: {state: running}, within: 3m}
  - {only: min-available, expect: {objects: {kind: PodDisruptionBudget, status: {currentHealthy: 1, disruptionsAllowed: 0}}}}
  - {only: max-unavailable, expect: {objects: {kind: PodDisruptionBudget, status: {conditions: [{reason: SyncFailed}]}}}}
  - only: local-storage
    drain: {nodesOf: {namespace: arc-runners}}
    error: {message: {$contains: cannot delete Pods with local storage}}
  - only: min-available
    drain: {nodes: {name: runners-1}, timeout: 1m}
    error: {message: {$contains: disruption budget}}
  - drain: {nodes: {name: runners-1}, deleteEmptyDirData: true}
  - expect: {objects: {kind: Node, name: runners-1, spec: {unschedulable: true}}}
  - {only: [evicted, local-storage], expect: {findings: {id: failed-job, causes: pod-drained}}}
  - {only: [min-available, max-unavailable, pre-stop], expect: {jobs: {result: succeeded}}}
