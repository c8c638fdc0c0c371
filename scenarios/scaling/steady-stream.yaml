name: A random stream of jobs, some failing and some cancelled, leaves nothing behind
tags: [scaling]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2, maxRunners: 30}}
  - jobs: {runsOn: linux, rate: 4/m, count: 40, duration: {median: 1m, p95: 3m}}
  - jobs: {runsOn: linux, every: 1m, for: 5m, duration: {min: 10s, max: 50s}, result: failed}
  - expect: {jobs: {result: failed}, count: 5, within: 15m}
  - expect: {jobs: {result: succeeded}, count: 40, within: 1h}
  - jobs: {runsOn: linux, count: 3, duration: 1h}
  - expect: {jobs: {state: running}, count: 3, within: 2m}
  - cancel: {jobs: {state: running}}
  - expect: {jobs: {result: canceled}, count: 3, within: 1m}
  - expect: {objects: {kind: EphemeralRunner}, count: 2, within: 5m, for: 15m}
  - expect: {findings: {}, count: 0}
