name: A runner stays up once nothing kills it
tags: [remedies]
format: 2
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {name: killer, pods: {namespace: arc-runners}, do: crash, exitCode: 137, for: 1d}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [container-exited-silently, fault-struck]
        remedy: find-what-kills-container
      within: 15m

  - name: The remedy
    heal: killer

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
