name: Jobs that come at random
description: >
  Four jobs a minute on average, most of them short and a few long. Try
  --sweep linux.minRunners=0,2,5 --seeds 5 --slo p95=5s.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 50}}
  - wait: 2m
  - jobs: {runsOn: linux, rate: 4/m, for: 1h, duration: {median: 2m, p95: 10m}}
