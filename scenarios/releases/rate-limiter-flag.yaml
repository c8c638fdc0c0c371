name: The work queue's rate limiter can be chosen
description: >
  --workqueue-rate-limiter is new in 0.14.2. An older controller that is given it exits, as any
  Go program does on an unknown flag.
tags: ["trait:rateLimiterFlag"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install: {chart: controller}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json:
        - op: add
          path: /spec/template/spec/containers/0/args/-
          value: "--workqueue-rate-limiter=typed_rate_limiter"
  - wait: 2m
  - only: before
    expect:
      logs: &refusal {message: "flag provided but not defined: -workqueue-rate-limiter"}
  - {only: after, expect: {logs: *refusal, count: 0}}
  - {only: after, expect: {logs: {message: Starting workers}}}
