name: A pod that the cache has not yet seen is waited for
description: >
  With a slow cache the controller tries to create a runner's pod twice. The refusal was an
  error to retry; now it just waits.
tags: ["trait:waitsForExistingPod"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {cacheLag: 5s}
  - fault: {requests: {verb: create, resource: pods}, delay: 2s, times: 1}
  - jobs: {runsOn: linux}
  - expect: {requests: {verb: create, resource: pods, code: 409}, within: 5m}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - only: before
    expect: {logs: &failure {message: {$regex: "^Reconciler error.*pods .* already exists"}}}
  - {only: after, expect: {logs: *failure, count: 0}}
