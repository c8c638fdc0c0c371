name: Failed runners keep their places after the cluster has recovered
description: >
  Up to 0.11.0, a runner whose pod fails six times is marked Failed and still counts towards
  maxRunners, so a short outage blocks the scale set until someone deletes it. 0.12.0 means to wait
  and try again, but sets no timer. From 0.12.1 the scale set recovers by itself.
links:
  - https://github.com/actions/actions-runner-controller/issues/3685
  - https://github.com/actions/actions-runner-controller/issues/3700
  - https://github.com/actions/actions-runner-controller/issues/4258
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.11.0}
  half-fixed: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash, for: 2m}

  - name: The symptom
    only: &broken [before, half-fixed]
    expect: {jobs: {state: assigned}, for: 30m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: runner-retries-exhausted, message: {$contains: a Failed runner keeps its place}}}
  - name: The cause on 0.12.0
    only: half-fixed
    expect: {findings: {id: job-waiting, causes: pod-not-retried, message: {$contains: has not tried again}}}
  - name: The remedy
    only: *broken
    delete: {objects: {kind: EphemeralRunner}}

  - expect: {jobs: {result: succeeded}, within: 10m}
