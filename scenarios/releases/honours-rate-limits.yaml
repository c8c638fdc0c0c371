name: A rate-limited reconcile waits for as long as GitHub says
description: >
  Before 0.15.1 a 403 is an error like any other, and is tried again within milliseconds.
tags: ["trait:honoursRateLimits"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: jitConfig}, code: 403, retryAfter: 2m, times: 1}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {calls: {operation: jitConfig}, within: 5m}
  - {only: before, expect: {runners: {}, within: 2s}}
  - {only: after, expect: {runners: {}, count: 0, for: 1m59s}}
  - {only: after, expect: {logs: {message: {$contains: honoring rate-limit cooldown}}, count: 1}}
  - expect: {runners: {online: true}, within: 1m}
