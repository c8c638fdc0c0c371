name: The runner gauges keep the figures of the last message
description: >
  The listener publishes GitHub's statistics only when a message brings them. The last message of a
  burst still counts runners that are about to go, so the gauges stay above zero until the next job.
  How GitHub batches its messages is assumed. No finding judges metrics.
links: [https://github.com/actions/actions-runner-controller/issues/3546]
tags: [library, "symptom:metrics"]
format: 2
arc: 0.9.2
github: {batchWindow: 5s}
variants:
  reported: {}
  if-github-sent-statistics: {github: {statisticsMessages: true}}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 10, duration: {min: 30s, max: 90s}}
  - expect: {jobs: {result: succeeded}, count: 10, within: 10m}
  - expect: {runners: {}, count: 0, within: 5m}
  - wait: 15m

  - name: The symptom
    only: reported
    expect: {metrics: {name: gha_registered_runners, value: {$gt: 0}}}
  - {only: if-github-sent-statistics, expect: {metrics: {name: gha_registered_runners, value: 0}}}
