name: flags.rateLimiter.name chooses the work queue's backoff
description: >
  Older charts ignore the value.
tags: ["trait:chartRateLimiterFlag"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install:
      chart: controller
      values:
        flags: {rateLimiter: {name: typed_rate_limiter}}
  - only: before
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{args: {$not: [--workqueue-rate-limiter=typed_rate_limiter]}}]}}
      within: 1m
  - only: after
    expect:
      objects: {kind: Pod, namespace: arc-systems}
      all: {spec: {containers: [{args: [--workqueue-rate-limiter=typed_rate_limiter]}]}}
      within: 1m
