name: Runners are made for queued jobs, and go when the jobs end
description: >
  With no minimum, a scale set has no runners until there is work. Each job gets a runner of its own,
  and nothing is left of it afterwards, in the cluster or on GitHub.
tags: [scaling]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 2m}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, for: 5m}
  - jobs: {runsOn: linux, count: 10, duration: 3m}
  - expect: {jobs: {state: running}, count: 10, within: 1m}
  - expect: {runners: {online: true, busy: true}, count: 10}
  - expect: {jobs: {result: succeeded}, count: 10, latency: {max: {$lt: 1m}}, within: 5m}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 3m, for: 5m}
  - expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0}
  - expect: {runners: {}, count: 0}
  - expect: {findings: {}, count: 0}
