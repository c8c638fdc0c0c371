name: 3,000 short jobs
description: Measures the CPU time of one whole job.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 3000, rate: 1/s, duration: 1m}
  - expect: {jobs: {result: succeeded}, count: 3000, within: 2h}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 10m}
