name: A failed acquisition no longer loses the job's only offer
description: >
  From 0.15.1 a message is acknowledged only once it has been handled, so the next listener receives
  it again.
tags: ["trait:acknowledgesLast"]
format: 2
github: {flow: acquire}
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {calls: {operation: acquireJobs}, code: 400, times: 1}
  - jobs: {runsOn: linux}
  - {only: before, expect: {jobs: {state: queued}, for: 15m}}
  - {only: after, expect: {jobs: {result: succeeded}, within: 5m}}
