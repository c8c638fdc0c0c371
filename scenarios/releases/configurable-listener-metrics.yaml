name: listenerMetrics chooses the listener's metrics
description: >
  Up to 0.10.1 the metrics are fixed, and every runner gets series of its own. From 0.11.0 the
  scale set's values say which metrics and labels there are.
tags: ["trait:configurableListenerMetrics"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerMetrics:
          counters:
            gha_started_jobs_total: {labels: [repository]}
  - jobs: {runsOn: linux}
  - expect: {metrics: {name: gha_started_jobs_total, value: 1}, within: 5m}
  - only: before
    expect:
      metrics: &perRunner {name: gha_started_jobs_total, labels: {runner_name: {$exists: true}}}
  - only: after
    expect: {metrics: *perRunner, count: 0}
  - only: after
    expect: {metrics: {name: gha_max_runners}, count: 0}
