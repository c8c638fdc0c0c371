name: The listener starts once its histogram's buckets are in order
tags: [remedies]
format: 2
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerMetrics: {histograms: {gha_job_startup_duration_seconds: {labels: [repository], buckets: [10, 5]}}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: panic, causes: go-panic, remedy: correct-listener-metrics}, within: 5m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        listenerMetrics: {histograms: {gha_job_startup_duration_seconds: {buckets: [5, 10]}}}

  - name: The result
    wait: 1m
  - jobs: {runsOn: linux}
  - expect: {jobs: {id: 2, result: succeeded}, within: 3m}
  - expect: {findings: {}, count: 0, within: 20m}
