name: 1,000 jobs under an `always` on metrics
description: Measures what the check costs, against the same run without it.
format: 2
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 40}}
  - always: {metrics: {name: gha_desired_runners, value: {$gt: 40}}, count: 0}
  - jobs: {runsOn: linux, count: 1000, duration: 1m}
  - expect: {jobs: {result: succeeded}, count: 1000, within: 5h}
