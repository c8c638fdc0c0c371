name: A runner that is slow to start or connect only needs time
tags: [remedies]
format: 2
thresholds: {jobWaiting: 1m, deadSlot: 1m}
variants: {pull: {timings: {imagePull: 5m}}, connect: {timings: {runnerConnect: 100s}}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 15m}
  - jobs: {runsOn: linux}
  - only: pull
    expect:
      findings: {id: job-waiting, causes: [pod-not-running, pod-starting], remedy: wait-or-set-min-runners}
      within: 15m
  - only: connect
    expect:
      findings: {id: dead-slot, causes: [runner-offline, runner-connecting], remedy: wait-or-set-min-runners}
      within: 15m

  - name: The remedy
    wait: 5m

  - name: The result
    expect: {findings: {}, count: 0}
