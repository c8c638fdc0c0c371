name: ARC with one scale set that has run a job
timings: {assign: 10ms, containerStart: 10ms, runnerConnect: 10ms, runnerExit: 10ms}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1h}
  - expect: {jobs: {result: succeeded}, within: 2h}
