name: Throughput against runner workers
description: >
  Jobs come faster than the controller can make and remove runners, so jobs/s shows its ceiling. On
  0.13.1, more workers raise it until the controller's limit on its own API requests takes over. Since
  0.14.0 the GitHub client makes one call at a time, so they hardly help. Run it with
  --sweep arc.flags.runnerMaxConcurrentReconciles=1,2,10.
links: [https://github.com/actions/actions-runner-controller/issues/4460]
variants:
  0.13.1: {arc: 0.13.1}
  0.14.2: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 300}}
  - wait: 2m
  - jobs: {runsOn: linux, rate: 10/s, count: 600, duration: {min: 10s, max: 30s}}
