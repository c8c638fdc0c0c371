name: A burst of jobs
description: >
  A matrix fans out on a scale set that has no runners yet. Try
  --sweep arc.flags.runnerMaxConcurrentReconciles=2,10 or --sweep linux.minRunners=0,30.
format: 2
variants: {"30": {}, "100": {}, "400": {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - wait: 2m
  - {only: "30", jobs: {runsOn: linux, count: 30, duration: &duration {min: 2m, max: 4m}}}
  - {only: "100", jobs: {runsOn: linux, count: 100, duration: *duration}}
  - {only: "400", jobs: {runsOn: linux, count: 400, duration: *duration}}
