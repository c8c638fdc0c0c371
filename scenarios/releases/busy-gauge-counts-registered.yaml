name: gha_busy_runners counts idle runners too in 0.11.0
description: >
  With two spare runners and one job, one runner is busy. 0.11.0 reports all that are registered.
tags: ["trait:busyGaugeCountsRegistered"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 2
        listenerMetrics: {gauges: {gha_busy_runners: {labels: [name]}}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - jobs: {runsOn: linux, duration: 10m}
  - wait: 1m
  - only: before
    expect: {metrics: {name: gha_busy_runners, value: 2}}
  - only: after
    expect: {metrics: {name: gha_busy_runners, value: 1}}
