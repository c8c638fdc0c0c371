name: A job for labels that nothing has runs once a scale set has them
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: windows}
  - expect: {findings: {id: job-waiting, causes: labels-unmatched, remedy: correct-runs-on}, within: 15m}

  - name: The remedy
    install: {chart: scale-set, name: windows}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
