name: Runners start once the node stops refusing them
description: >
  The fault stands for a node that has less room than the scheduler thinks.
tags: [remedies]
format: 2
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {name: full, pods: {namespace: arc-runners}, do: reject, for: 1d}
  - jobs: {runsOn: linux}
  - expect:
      findings: {id: job-waiting, causes: [pods-end-early, pod-failed, fault-struck], remedy: leave-room-on-nodes}
      within: 15m

  - name: The remedy
    heal: full

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m, for: 10m}
