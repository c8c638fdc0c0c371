name: The job_workflow_ref label is empty in 0.11.0
description: >
  The label was dropped to cut the number of series, and came back in 0.12.0 for those who ask
  for it.
tags: ["trait:blankWorkflowRefLabel"]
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
        listenerMetrics:
          counters:
            gha_started_jobs_total: {labels: [job_workflow_ref]}
  - jobs: {runsOn: linux}
  - expect: {metrics: {name: gha_started_jobs_total, value: 1}, within: 5m}
  - only: before
    expect: {metrics: &labelled {labels: {job_workflow_ref: {$contains: ci.yml}}}, count: 0}
  - only: after
    expect: {metrics: *labelled}
