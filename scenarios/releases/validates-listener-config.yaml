name: A minimum over the maximum is caught before the listener starts
description: >
  The chart refuses such values, but an edit of the object can set them. Older controllers start
  a listener that fails over and over; newer ones refuse to write its config.
tags: ["trait:validatesListenerConfig"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 2}}
  - patch: {objects: {kind: AutoscalingRunnerSet}, merge: {spec: {minRunners: 3}}}
  - wait: 2m
  - only: before
    expect:
      requests: &listeners {verb: create, resource: pods, name: {$regex: -listener$}, code: 201}
      count: {$gte: 3}
  - {only: after, expect: {requests: *listeners, count: 0}}
  - only: after
    expect: {logs: {message: {$contains: 'MinRunners "3" cannot be greater than MaxRunners "2"'}}}
