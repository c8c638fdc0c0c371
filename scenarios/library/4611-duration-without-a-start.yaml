name: A message that lacks a time makes a job's wait 2,000 years long
description: >
  The listener subtracts one time in a message from another, and Go reads a missing one as the year
  1. From 0.15.0 such a job is counted but not timed. Which time GitHub leaves out is assumed.
links:
  - https://github.com/actions/actions-runner-controller/issues/4611
  - https://github.com/actions/actions-runner-controller/issues/2506
tags: [library, "trait:guardsJobDurations", "symptom:metrics"]
format: 2
github: {omitAssignTimes: true}
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 10s}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {metrics: {name: gha_started_jobs_total, value: 1}}

  - name: The symptom
    only: before
    expect:
      metrics: {name: gha_job_startup_duration_seconds_sum, value: {$gt: 3600}}
      count: 0
      knownFailure: a missing time is not checked for
  - name: The fix
    only: after
    expect: {metrics: {name: gha_job_startup_duration_seconds_sum, value: {$gt: 3600}}, count: 0}
