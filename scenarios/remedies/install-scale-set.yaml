name: A job runs once its scale set is installed
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: labels-unmatched, remedy: install-scale-set}, within: 15m}

  - name: The remedy
    install: {chart: scale-set, name: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
