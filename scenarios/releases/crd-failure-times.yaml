name: A runner's failures are stored as times
description: >
  The controller changed from booleans to times, and the CRD with it. Each CRD takes only what
  its own controller writes, so an upgrade that keeps the old one cannot record a failure.
tags: ["trait:crdFailureTimes"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
  - expect: {runners: {online: true}, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - expect: {objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}, within: 5m}
  - expect: {requests: {resource: ephemeralrunners, code: 422}, count: 0}
