name: A GitHub call that hangs costs 10 s, and holds up no other
description: >
  Before 0.15.1 it is given five minutes, and the other workers wait for its lock.
tags: ["trait:boundedGitHubCalls"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: jitConfig}, hang: true, times: 1}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2}}
  - expect: {calls: {operation: jitConfig}, within: 5m}
  - {only: before, expect: {runners: {}, count: 0, for: 4m}}
  - {only: after, expect: {runners: {}, count: 1, within: 3s}}
  - {only: after, expect: {runners: {}, count: 2, within: 12s}}
  - expect: {runners: {online: true}, count: 2, within: 10m}
