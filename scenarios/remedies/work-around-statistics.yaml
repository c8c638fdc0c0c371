name: minRunners gets round statistics that read low
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {assignedJobsSkew: -1}
  - jobs: {runsOn: linux}
  - expect:
      findings:
        id: job-waiting
        causes: [too-few-runners-requested, statistics-too-low, fault-struck]
        remedy: work-around-statistics
      within: 15m

  - name: The remedy
    upgrade: {name: linux, values: {minRunners: 1}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
