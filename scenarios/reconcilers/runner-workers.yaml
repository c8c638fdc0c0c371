name: One stuck runner holds up the others only if there is no second worker
description: >
  The request that creates the first runner's pod is never answered, which occupies a worker.
tags: [reconcilers]
format: 2
variants: {two: {}, one: {}}
steps:
  - {only: two, install: {chart: controller}}
  - {only: one, install: {chart: controller, values: {flags: {runnerMaxConcurrentReconciles: 1}}}}
  - fault:
      requests: {verb: create, resource: pods, namespace: arc-runners}
      hang: true
      times: 1
  - install: {chart: scale-set, name: linux, values: {minRunners: 3}}
  - {only: two, expect: {runners: {online: true}, count: 2, within: 1m}}
  - {only: one, expect: {runners: {online: true}, count: 0, for: 1m}}
