name: Caches fill from a watch, with no list
description: >
  Older controllers list each kind and then watch it. Newer ones ask the watch to send the
  existing objects first.
tags: ["trait:streamingList"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: before
    expect:
      requests: &lists
        verb: list
        user: system:serviceaccount:arc-systems:arc-gha-rs-controller
      count: 8
  - {only: after, expect: {requests: *lists, count: 0}}
