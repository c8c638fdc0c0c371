name: A runner whose pod is drained or deleted in a job stays Running, with no pod
description: >
  0.12.0 counts the pod as a failure and means to make another after a delay, but sets no timer. The
  EphemeralRunner stays, and counts as the runner for the next job.
links: [https://github.com/actions/actions-runner-controller/issues/4148]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.12.0}
  after: {arc: 0.12.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 30m}
  - expect: {jobs: {state: running}, within: 5m, for: 10s}
  - delete: {objects: {kind: Pod, namespace: arc-runners}}
  - wait: 1m
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: {kind: EphemeralRunner, status: {phase: Running}}, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: pod-not-retried}}
  - {name: The remedy, only: before, delete: {objects: {kind: EphemeralRunner}}}

  - expect: {jobs: {id: 2, result: succeeded}, within: 5m}
