name: The listener counts jobs and runners
description: >
  Its gauges repeat the statistics of GitHub's last message, and its counters and histograms
  follow each job.
tags: [github]
format: 2
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 5}}
  - jobs: {runsOn: linux, count: 2, duration: 5m}
  - jobs: {runsOn: linux, duration: 5m, result: failed}
  - expect:
      metrics: {name: gha_busy_runners, labels: {organization: acme, namespace: arc-runners}, value: 3}
      within: 5m
  - expect: {metrics: {name: gha_desired_runners, value: 3}}
  - expect: {metrics: {name: gha_max_runners, value: 5}}
  - expect: {metrics: {name: gha_desired_runners, value: 0}, within: 10m}
  - expect: {metrics: {name: gha_started_jobs_total, value: 3}}
  - expect: {metrics: {name: gha_completed_jobs_total, labels: {job_result: succeeded}, value: 2}}
  - expect:
      metrics:
        name: gha_job_execution_duration_seconds_sum
        labels: {job_result: failed}
        value: {$gte: 300, $lte: 301}
