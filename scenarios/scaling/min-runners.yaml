name: minRunners keeps idle runners ready, beside the busy ones
description: >
  The listener asks for minRunners plus the assigned jobs. So a job starts on a runner that is already
  there, without waiting for a pod, and the idle pool is then filled up again.
tags: [scaling]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 3}}
  - expect: {runners: {online: true, busy: false}, count: 3, within: 2m}
  - jobs: {runsOn: linux, count: 2, duration: 5m}
  - expect: {jobs: {state: running}, count: 2, latency: {max: {$lt: 5s}}, within: 1m}
  - expect: {runners: {online: true}, count: 5, within: 1m}
  - expect: {jobs: {result: succeeded}, count: 2, within: 6m}
  - expect: {runners: {}, count: 3, all: {online: true, busy: false}, within: 3m, for: 30m}
  - expect: {findings: {}, count: 0}
