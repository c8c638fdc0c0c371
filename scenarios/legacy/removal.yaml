name: Runners that are scaled down or deleted are taken off GitHub
description: >
  Scaling down spares a busy runner. Scaling to zero first registers a stand-in that stays offline,
  so that GitHub keeps queueing jobs for these labels. Deleting the RunnerDeployment removes all.
format: 2
steps:
  - install: {chart: legacy, version: 0.13.0}
  - name: Give the webhook time to start
    wait: 2m
  - apply:
      apiVersion: actions.summerwind.dev/v1alpha1
      kind: RunnerDeployment
      metadata: {name: build, namespace: default}
      spec: {replicas: 3, template: {spec: {repository: acme/app, labels: [build]}}}
  - expect: {objects: {kind: RunnerDeployment, status: {readyReplicas: 3}}, within: 5m}
  - jobs: {runsOn: build, duration: 10m}
  - expect: {jobs: {state: running}, within: 1m}
  - patch: {objects: &deployment {kind: RunnerDeployment, name: build}, merge: {spec: {replicas: 1}}}
  - expect: {runners: {}, count: 1, all: {busy: true}, within: 1m}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - patch: {objects: *deployment, merge: {spec: {replicas: 0}}}
  - expect:
      runners: {}
      count: 1
      all: {name: {$regex: "-registration-only$"}, online: false}
      within: 15m
  - expect: {objects: {kind: Pod, namespace: default}, count: 0, within: 2m}
  - delete: {objects: *deployment}
  - expect: {objects: {kind: Runner}, count: 0, within: 2m}
  - expect: {runners: {}, count: 0}
