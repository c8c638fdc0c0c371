name: A pod refused by a quota is tried again
description: >
  A quota used to fail the runner for good. Now the pod is retried every 30 s, and after ten
  minutes the runner is replaced.
tags: ["trait:retriesOnQuota"]
format: 2
variants:
  before: {arc: 0.13.0}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - apply:
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: no-pods, namespace: arc-runners}
      spec: {hard: {pods: "0"}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner}, within: 5m, save: {first: metadata.uid}}
  - only: before
    expect:
      objects: {kind: EphemeralRunner, status: {phase: Failed, reason: InvalidPod}}
      within: 1m
  - only: after
    expect: {objects: &first {kind: EphemeralRunner, metadata: {uid: {$saved: first}}}, for: 9m}
  - {only: after, expect: {objects: *first, count: 0, within: 2m}}
  - delete: {objects: {kind: ResourceQuota}}
  - {only: before, expect: {jobs: {result: succeeded}, count: 0, for: 10m}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
