name: listenerMetrics chooses what the listener exports
description: >
  Older charts and CRDs have no such field.
tags: ["trait:chartListenerMetrics"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerMetrics: {gauges: {gha_idle_runners: {labels: [name]}}}
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerMetrics: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {listenerMetrics: {gauges: {gha_idle_runners: {labels: [name]}}}}}
