name: An uninstall releases the chart's objects together
description: >
  Before 0.9.3 each reconcile takes the finalizer off one object and starts again, and so reads the
  Secret again.
tags: ["trait:removesCleanupFinalizersInOnePass"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - {name: uninstalled, uninstall: {name: linux}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}
  - only: before
    expect: {requests: &reads {verb: get, name: linux-gha-rs-github-secret, code: {$in: [403, 404]}}, since: uninstalled, count: {$gte: 3}}
  - {only: after, expect: {requests: *reads, since: uninstalled, count: {$lt: 3}}}
