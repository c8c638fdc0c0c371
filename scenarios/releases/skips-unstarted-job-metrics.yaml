name: A job that never started is left out of the metrics
description: >
  A job canceled before it has a runner has no start time. Up to 0.14.1 the listener measures it
  from the year 1.
tags: ["trait:skipsUnstartedJobMetrics"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {jobs: {state: assigned}, within: 5m}
  - cancel: {jobs: {state: assigned}}
  - wait: 1m
  - only: before
    expect: {metrics: {name: gha_job_execution_duration_seconds_sum, value: {$gt: 60000000000}}}
  - only: after
    expect: {metrics: {name: gha_job_execution_duration_seconds_sum}, count: 0}
