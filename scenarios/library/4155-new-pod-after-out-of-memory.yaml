name: A runner that runs out of memory in a job gets a new pod that can never work
description: >
  Up to 0.12.1 the controller replaces the pod, with credentials that the first one spent on its job.
  The new pod looks healthy and counts as the runner for the next job. From 0.13.0 the runner is
  deleted instead.
links: [https://github.com/actions/actions-runner-controller/issues/4155]
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 30m}
  - expect: {jobs: {state: running}, within: 5m, for: 10s}
  - fault: {pods: {namespace: arc-runners}, runningJob: {id: 1}, do: outOfMemory}
  - expect: {jobs: {id: 1, result: failed}, within: 11m}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {jobs: {id: 2, result: succeeded}, within: 11m, knownFailure: a runner that has had its job gets another pod}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: jit-config-spent}}
  - {name: The remedy, only: before, delete: {objects: {kind: EphemeralRunner}}}

  - expect: {jobs: {id: 2, result: succeeded}, within: 10m}
