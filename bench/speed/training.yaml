name: What `./dev optimise` and `./dev release` optimise for
description: The compiler's profile is of these runs, which mix the usual kinds of work.
format: 2
variants:
  default: {}
  lenient: {format: 1}
  newest: {arc: latest}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - install: {chart: scale-set, name: limited, values: {minRunners: 1, maxRunners: 5}}
  - always: {findings: {id: killed-job}, count: 0}
  - jobs: {runsOn: linux, count: 100, rate: 1/s, duration: 1m}
  - jobs: {runsOn: limited, count: 10, duration: 10s}
  - expect: {jobs: {result: succeeded}, count: 110, within: 1h}
  - expect: {requests: {verb: create, resource: ephemeralrunners}, count: {$gte: 110}}
  # Events expire after an hour.
  - wait: 70m
