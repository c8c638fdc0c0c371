name: A changed template rolls out without ending a running job
description: >
  The controller makes a second RunnerReplicaSet, and deletes the first once all the new runners are
  running. An old runner that is busy keeps its finalizer, and so its pod, until its job is done.
format: 2
steps:
  - install: {chart: legacy, version: 0.13.0}
  - name: Give the webhook time to start
    wait: 2m
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: build, namespace: default}
      spec: {replicas: 2, template: {spec: {organization: acme, labels: [old]}}}
  - expect: {objects: {kind: RunnerDeployment, status: {readyReplicas: 2}}, within: 5m}
  - jobs: {runsOn: old, duration: 15m}
  - expect: {jobs: {state: running}, within: 1m}
  - always: {runners: {online: true}, count: {$gte: 2}}
  - patch:
      objects: {kind: RunnerDeployment, name: build}
      merge: {spec: {template: {spec: {labels: [new]}}}}
  - expect: {objects: {kind: RunnerReplicaSet}, count: 2, within: 10s}
  - expect:
      objects: {kind: RunnerReplicaSet}
      count: 1
      all: {spec: {template: {spec: {labels: [new]}}}, status: {readyReplicas: 2}}
      within: 5m
  - expect:
      objects: &old {kind: Runner, spec: {labels: [old]}}
      count: 1
      all: {metadata: {deletionTimestamp: {$exists: true}}}
      within: 1m
      for: 5m
  - expect: {logs: {level: error, message: {$contains: runner is busy}}}
  - expect: {jobs: {result: succeeded}, within: 15m}
  - expect: {objects: *old, count: 0, within: 20m}
  - expect: {runners: {}, count: 2}
