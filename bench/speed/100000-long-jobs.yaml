name: 100,000 jobs on about 5,000 live runners
description: Measures peak memory.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 100000, rate: 10000/h, duration: 30m}
  - expect: {jobs: {result: succeeded}, count: 100000, within: 15h}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 10m}
