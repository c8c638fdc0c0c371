name: A scale set's teardown looks again every five seconds
description: >
  A running job holds up the teardown. Older controllers wait quietly for an event; newer ones
  poll.
tags: ["trait:timedScaleSetTeardown"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10m}
  - expect: {jobs: {state: running}, within: 5m}
  - uninstall: {name: linux}
  - wait: 1m
  - {name: held, wait: 1m}
  - only: before
    expect:
      logs: &waiting {message: Waiting for ephemeral runner sets to be deleted}
      since: held
      count: 0
  - {only: after, expect: {logs: *waiting, since: held, count: 12}}
