name: Jobs to measure
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - wait: 2m
  - jobs: {runsOn: linux, rate: 1/m, count: 3, duration: {mean: 30s}}
