name: Runners get a second worker
description: >
  The request that creates the first runner's pod is never answered, which occupies a worker. Before
  0.10.0 that is the only one.
tags: ["trait:runnerWorkersFlag"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
steps:
  - install: {chart: controller}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, hang: true, times: 1}
  - install: {chart: scale-set, name: linux, values: {minRunners: 3}}
  - {only: before, expect: {runners: {online: true}, count: 0, for: 1m}}
  - {only: after, expect: {runners: {online: true}, count: 2, within: 1m}}
