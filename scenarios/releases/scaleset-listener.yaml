name: A failed acquisition loses the job's only offer
description: >
  Up to 0.13.1 the listener acquires jobs before it acknowledges their message, so after a
  failure its successor hears of them again. The listener of actions/scaleset acknowledges first,
  and the job is never acquired.
tags: ["trait:scalesetListener"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.1}
github: {flow: acquire}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {calls: {operation: acquireJobs}, code: 400, times: 1}
  - jobs: {runsOn: linux}
  - only: before
    expect: {jobs: {result: succeeded}, within: 10m}
  - only: after
    expect: {jobs: {state: queued}, for: 30m}
