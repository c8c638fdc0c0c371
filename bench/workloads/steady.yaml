name: A steady stream of jobs
description: >
  A job of two minutes comes every 15 seconds, so eight run at a time. Try
  --sweep linux.maxRunners=8,9,10 to see how many runners those eight need.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - wait: 2m
  - jobs: {runsOn: linux, every: 15s, for: 30m, duration: 2m}
