name: A job canceled before it has a runner is measured as lasting 2,000 years
description: >
  The listener measures a job from when it got its runner. One that is canceled first has no such
  time, which Go reads as the year 1, so a single job swamps the histogram's sum and every average
  made from it. From 0.14.2 such a job is left out.
links: [https://github.com/actions/actions-runner-controller/issues/4444]
tags: [library, "symptom:metrics"]
format: 2
variants:
  before: {arc: 0.14.1}
  after: {arc: 0.14.2}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 1m}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - wait: 1m
  - jobs: {runsOn: linux}
  - expect: {jobs: {state: assigned}, within: 1m}
  - cancel: {jobs: {state: assigned}}
  - wait: 1m

  - name: The symptom
    only: before
    expect: {metrics: {name: gha_job_execution_duration_seconds_sum, value: {$gt: 60000000000}}}
  - only: after
    expect: {metrics: {name: gha_job_execution_duration_seconds_sum}, count: 1, all: {value: {$gte: 59, $lte: 61}}}
