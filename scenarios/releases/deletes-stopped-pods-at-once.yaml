name: The grace period of a runner pod that has stopped can be set
description: >
  From 0.15.0 the controller deletes such a pod with a grace period of its own, and only if it has
  the uid that it saw. An older controller does not know the flag.
tags: ["trait:deletesStoppedPodsAtOnce"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json: [{op: add, path: /spec/template/spec/containers/0/args/-, value: "--terminated-runner-pod-grace-period-seconds=0"}]
  - wait: 2m
  - only: before
    expect: {logs: &refusal {message: {$contains: "not defined: -terminated-runner-pod-grace-period-seconds"}}}
  - {only: after, expect: {logs: *refusal, count: 0}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10s}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
  - {only: after, expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, within: 10s}}
