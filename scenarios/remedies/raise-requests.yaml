name: Runners are not evicted once they have requests
description: >
  The fault stands for a kubelet that is short of memory, and evicts pods that use more than they
  asked for.
tags: [remedies]
format: 2
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {pods: {namespace: arc-runners, status: {qosClass: BestEffort}}, do: evict, for: 1d}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: [pod-failed, fault-struck], remedy: raise-requests}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        template:
          spec:
            containers:
              - name: runner
                image: "ghcr.io/actions/actions-runner:latest"
                command: [/home/runner/run.sh]
                resources: {requests: {memory: 4Gi}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
