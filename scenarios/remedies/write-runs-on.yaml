name: A job runs once it asks for the scale set's name
tags: [remedies]
format: 2
variants: {misspelt: {}, dropped-by-server: {github: {extraLabels: false}}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [gpu]}}
  - {only: misspelt, jobs: {runsOn: linxu}}
  - only: misspelt
    expect: {findings: {id: job-waiting, causes: labels-unmatched, remedy: write-runs-on}, within: 15m}
  - {only: dropped-by-server, jobs: {runsOn: gpu}}
  - only: dropped-by-server
    expect:
      findings: {id: job-waiting, causes: [github-lacks-labels, server-dropped-labels], remedy: write-runs-on}
      within: 15m

  - name: The remedy
    cancel: {jobs: {}}
  - jobs: {runsOn: linux}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
