name: 10,000 jobs on about 1,800 live runners
description: The larger of two runs that show how the cost of a job grows with the cluster.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 10000, rate: 1/s, duration: 30m}
  - expect: {jobs: {result: succeeded}, count: 10000, within: 5h}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 10m}
