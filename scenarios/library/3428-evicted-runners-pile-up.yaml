name: Evicted runner pods stay, and keep new ones from being made
description: >
  Each evicted pod still counts as a runner, so once there are as many as the scale set wants, jobs
  get none. That the pods had no container status, which is what the controller waits for, is
  inferred from its source. The reports are of 0.9.0 and 0.9.3.
links:
  - https://github.com/actions/actions-runner-controller/issues/3428
  - https://github.com/actions/actions-runner-controller/issues/3840
tags: [library, "symptom:stuck-runner"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: evict}
  - wait: 10s
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: &evicted {kind: Pod, status: {reason: Evicted}}, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: pod-not-replaced, message: {$contains: Evicted}}}
  - {name: The remedy, only: before, delete: {objects: *evicted}}

  - expect: {jobs: {result: succeeded}, within: 5m}
