name: The controller starts once its image is of the chart's release
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, values: {image: {tag: 0.9.3}}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: controller-not-running, remedy: match-chart-and-image}, within: 15m}

  - name: The remedy
    upgrade: {name: arc, values: {image: {tag: 0.14.2}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
