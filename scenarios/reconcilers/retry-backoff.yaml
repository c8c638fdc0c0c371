name: A failing reconcile is retried ever more slowly
description: >
  The wait starts at 5 ms, or at 1 ms with the typed rate limiter, and doubles up to 1000 s.
tags: [reconcilers]
format: 2
variants: {default: {}, typed: {}}
steps:
  - {only: default, install: {chart: controller}}
  - only: typed
    install: {chart: controller, values: {flags: {rateLimiter: {name: typed_rate_limiter}}}}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: absent}}
  - expect: {logs: &failures {message: {$regex: ^Reconciler error}}, within: 5m}
  - wait: 2m
  - {only: default, expect: {logs: *failures, count: {$in: [15, 16]}}}
  - {only: typed, expect: {logs: *failures, count: {$in: [17, 18]}}}
  - wait: 23m
  - {name: slowest, wait: 33m}
  - expect: {logs: *failures, since: slowest, count: 2}
