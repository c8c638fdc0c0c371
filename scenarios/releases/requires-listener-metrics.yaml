name: Metrics without listenerMetrics crash the listener of 0.11.0
description: >
  0.11.0 has no default metrics, and follows a nil pointer when the controller's chart turns
  metrics on. 0.12.0 brings the defaults back.
tags: ["trait:requiresListenerMetrics"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux}
  - only: before
    expect: {logs: {message: {$contains: nil pointer dereference}}, count: {$gte: 3}, within: 5m}
  - only: after
    expect: {metrics: {name: gha_min_runners, value: 0}, within: 5m}
