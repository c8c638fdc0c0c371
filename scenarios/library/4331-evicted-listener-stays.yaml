name: An evicted listener is not replaced
description: >
  An evicted pod may have no container status, and up to 0.13.0 the controller looks only at that. The
  pod stays, and the scale set takes no jobs until someone deletes it.
links: [https://github.com/actions/actions-runner-controller/issues/4331]
tags: [library, "symptom:no-listener"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {pods: {name: {$regex: -listener$}}, do: evict}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: &evicted {kind: Pod, status: {reason: Evicted}}, within: 1m, for: 11m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: [listener-not-running, pod-not-replaced]}}
  - {name: The remedy, only: before, delete: {objects: *evicted}}

  - expect: {jobs: {result: succeeded}, within: 10m}
