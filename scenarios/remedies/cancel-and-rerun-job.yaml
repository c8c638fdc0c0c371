name: A job that GitHub keeps from a runner runs when it is queued again
tags: [remedies]
format: 2
thresholds: {jobWaiting: 3m}
github: {runnerSessionTimeout: 1h, pickupTimeout: 30m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: hang}
  - upgrade: {name: linux, values: {minRunners: 2}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: job-not-delivered, remedy: cancel-and-rerun-job}, within: 15m}

  - name: The remedy
    cancel: {jobs: {}}
  - jobs: {runsOn: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {id: job-waiting}, count: 0}
