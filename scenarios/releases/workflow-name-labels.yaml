name: Job metrics can carry the workflow's name and target
description: >
  0.13.0 splits the workflow's reference into two more labels. An older listener leaves them
  empty.
tags: ["trait:workflowNameLabels"]
format: 2
variants:
  before: {arc: 0.12.1}
  after: {arc: 0.13.0}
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
            gha_started_jobs_total: {labels: [job_workflow_name, job_workflow_target]}
  - jobs: {runsOn: linux}
  - expect: {metrics: {name: gha_started_jobs_total, value: 1}, within: 5m}
  - only: before
    expect:
      metrics: &labelled {labels: {job_workflow_name: ci, job_workflow_target: heads/main}}
      count: 0
  - only: after
    expect: {metrics: *labelled}
