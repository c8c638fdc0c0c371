name: The listener of 0.11.0 ends with SIGSEGV when metrics are on
description: >
  0.11.0 moved the choice of metrics to the scale set's listenerMetrics, with no default. If the
  controller's chart turns metrics on and that value is missing, the listener follows a nil pointer.
links: [https://github.com/actions/actions-runner-controller/issues/3993]
tags: [library, "symptom:listener-restarts"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install:
      chart: controller
      values: {metrics: {controllerManagerAddr: ":8080", listenerAddr: ":8080", listenerEndpoint: /metrics}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {findings: {id: restart-loop}, within: 3m}
  - name: The cause
    only: before
    expect: {findings: {id: panic, causes: go-panic, message: {$regex: "nil pointer.*listenerMetrics"}}}
  - name: The remedy
    only: before
    upgrade: {name: linux, values: {listenerMetrics: {gauges: {gha_desired_runners: {labels: [name]}}}}}

  - expect: {jobs: {result: succeeded}, within: 5m}
