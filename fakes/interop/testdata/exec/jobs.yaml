name: Two jobs run
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 2, duration: 1s}
  - expect: {jobs: {result: succeeded}, count: 2, within: 2m}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 1m, for: 1h}
