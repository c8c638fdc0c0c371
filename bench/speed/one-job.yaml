name: Install ARC and run one job
description: Measures what a run costs to start.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1m}
  - expect: {jobs: {result: succeeded}, count: 1, within: 10m}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 10m}
