name: An empty metrics address turns the runner gauges off
description: >
  To controller-runtime an empty address means port 8080, so there is still something to scrape.
tags: ["trait:emptyMetricsAddressIsOff"]
format: 2
variants:
  before: {arc: 0.15.0}
  after: {arc: 0.15.1}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - patch:
      objects: {kind: Deployment, name: arc-gha-rs-controller}
      json: [{op: add, path: /spec/template/spec/containers/0/args/-, value: "--metrics-addr="}]
  - wait: 2m
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: before, expect: {metrics: &gauge {name: gha_controller_pending_ephemeral_runners}}}
  - {only: after, expect: {metrics: *gauge, count: 0}}
