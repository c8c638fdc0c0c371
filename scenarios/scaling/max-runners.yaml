name: maxRunners makes further jobs wait their turn
description: >
  Nine two-minute jobs on three runners run in three rounds, so the last jobs wait for two rounds.
tags: [scaling]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 3}}
  - expect: {scaleSets: {name: linux, session: true}, within: 2m}
  - always: {jobs: {state: running}, count: {$lte: 3}}
  - always: {objects: {kind: EphemeralRunnerSet, spec: {replicas: {$gt: 3}}}, count: 0}
  - jobs: {runsOn: linux, count: 9, duration: 2m}
  - expect: {jobs: {state: running}, count: 3, within: 1m}
  - expect:
      jobs: {result: succeeded}
      count: 9
      latency: {p50: {$gt: 2m, $lt: 4m}, max: {$gt: 4m, $lt: 7m}}
      within: 10m
  - expect: {findings: {}, count: 0}
