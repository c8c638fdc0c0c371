name: Acquiring a job signs in again if the admin token has expired
description: >
  Acquiring uses the queue's token, yet actions/scaleset builds the request as it does any other,
  and so renews the admin token first.
tags: ["trait:acquisitionRenewsSignIn"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.1}
github: {flow: acquire, adminTokenLifetime: 10m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - wait: 15m
  - name: queued
    jobs: {runsOn: linux}
  - expect: {calls: {operation: acquireJobs}, within: 1m}
  - only: before
    expect: {calls: &renewal {operation: adminToken, pod: {$contains: listener}}, since: queued, count: 0}
  - only: after
    expect: {calls: *renewal, since: queued, count: 1}
