name: A runner whose pod exceeds a ResourceQuota fails for good
description: >
  With room for one pod and two jobs, the second runner should wait its turn. Up to 0.13.0 it is
  marked Failed and keeps its place, so its job waits even when the quota is free again.
links: [https://github.com/actions/actions-runner-controller/issues/3629]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: one-pod, namespace: arc-runners}, spec: {hard: {pods: "1"}}}
  - jobs: {runsOn: linux, count: 2}
  - expect: {jobs: {result: succeeded}, within: 5m}

  - name: The symptom
    only: before
    expect: {jobs: {result: succeeded}, count: 2, within: 11m, knownFailure: a refusal by a quota is not tried again}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: runner-failed, message: {$contains: exceeded quota}}}
  - {name: The remedy, only: before, delete: {objects: {kind: EphemeralRunner}}}

  - expect: {jobs: {result: succeeded}, count: 2, within: 5m}
