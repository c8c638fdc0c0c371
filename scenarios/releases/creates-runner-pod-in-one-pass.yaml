name: A runner gets its pod without waiting for the cache
description: >
  Before 0.10.0 the reconcile ends once the runner's id is recorded, and goes on only when the cache
  shows that.
tags: ["trait:createsRunnerPodInOnePass"]
format: 2
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.10.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {requests: {verb: patch, resource: ephemeralrunners, subresource: status}, holdCaches: 20s, times: 1}
  - jobs: {runsOn: linux}
  - expect: {objects: {kind: EphemeralRunner, status: {runnerId: {$gt: 0}}}, within: 1m}
  - {only: before, expect: {objects: &pod {kind: Pod, namespace: arc-runners}, count: 0, for: 15s}}
  - {only: after, expect: {objects: *pod, within: 1s}}
  - expect: {jobs: {result: succeeded}, within: 5m}
