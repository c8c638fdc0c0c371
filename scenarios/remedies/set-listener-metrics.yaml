name: The listener of 0.11.0 starts with metrics on once listenerMetrics is set
tags: [remedies]
format: 2
arc: 0.11.0
steps:
  - install:
      chart: controller
      values:
        metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}
  - install: {chart: scale-set, name: linux}
  - expect: {findings: {id: panic, causes: go-panic, remedy: set-listener-metrics}, within: 5m}

  - name: The remedy
    upgrade: {name: linux, values: {listenerMetrics: {gauges: {gha_assigned_jobs: {labels: [name]}}}}}

  - name: The result
    jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 2m}
  - expect: {findings: {}, count: 0, within: 20m}
