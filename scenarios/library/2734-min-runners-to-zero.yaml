name: The pool empties when minRunners goes to 0
description: >
  In early releases, idle runners stayed after minRunners was lowered to 0. Every supported release
  removes them, from the cluster and from GitHub, and can still scale up afterwards. This guards that.
links: [https://github.com/actions/actions-runner-controller/issues/2734]
tags: [library, "symptom:left-behind", guard]
format: 2
variants:
  oldest: {arc: 0.10.0}
  latest: {}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 3}}
  - always: {findings: {}, count: 0}
  - expect: {runners: {online: true}, count: 3, within: 5m}
  - upgrade: {name: linux, values: {minRunners: 0}}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 3m, for: 15m}
  - expect: {runners: {}, count: 0}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 5m}
