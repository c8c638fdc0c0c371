name: 1,000 jobs on about 180 live runners
description: The smaller of two runs that show how the cost of a job grows with the cluster.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 1000, rate: 0.1/s, duration: 30m}
  - expect: {jobs: {result: succeeded}, count: 1000, within: 5h}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 10m}
